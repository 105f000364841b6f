// Writing an opponent, the sandbox that it runs in, and setting and marking a task.

import { codeTests } from "./classroom/code.js";
import { homeworkTests } from "./classroom/homework.js";
import { rulesTests } from "./classroom/rules.js";
import { sandboxTests } from "./classroom/sandbox.js";

export function classroomTests(hosts) {
  for (const addTests of [rulesTests, codeTests, sandboxTests, homeworkTests]) addTests(hosts);
}
