export function reviewTests() {}
