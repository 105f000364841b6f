export function classroomTests() {}
