vouch_tests()
