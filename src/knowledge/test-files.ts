const TEST_FILE =
  /(^|[\\/])(__)?(tests?|mocks?)(__)?[\\/][^\\/]*$|[._](test|spec)\.\w+$|(^|[\\/])(test_|mock)[^\\/]*$|Tests?\.(cs|java)$/;

/** Whether a file is named as tests and mocks are. */
export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}
