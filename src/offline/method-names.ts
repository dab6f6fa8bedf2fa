export const METHOD_NAMES = ["keywords", "phrases", "context"] as const;
