vouch_tests(LINKS support_databases)
