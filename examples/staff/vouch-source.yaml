source: staff
description: Rules for the bank's own staff; not for customers
scopes: [staff]
