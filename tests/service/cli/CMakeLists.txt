vouch_tests(LINKS support_program)
add_dependencies(cli_tests vouch kill_at_commit)
target_compile_definitions(cli_tests PRIVATE KILL_AT_COMMIT="$<TARGET_FILE:kill_at_commit>")
