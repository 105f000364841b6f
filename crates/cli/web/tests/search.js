export function searchTests() {}
