export const METHOD_NAMES = ["keywords", "phrases", "spelling"] as const;
