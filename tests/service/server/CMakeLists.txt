vouch_tests(LINKS support_program)
add_dependencies(server_tests vouch)
