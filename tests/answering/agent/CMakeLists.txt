vouch_tests(LINKS support_shelf support_models)
