// A module of its own, so that an embed does not download it.

export const gallery = EXAMPLES;
