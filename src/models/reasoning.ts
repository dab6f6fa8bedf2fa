const TAG = "(?:think|thinking|thought|reasoning)";
const BLOCK = new RegExp(String.raw`^[ \t]{0,8}<${TAG}>[^]*?(?:</${TAG}>|$(?![^]))`, "gim");
// Some chat templates open the block in the prompt, so that the reply only closes it.
const UNOPENED = new RegExp(String.raw`^(?![^]*<${TAG}>)[^]*?</${TAG}>(?=[ \t]*(?:[\r\n{]|$))`, "i");

/** A reply without its inline reasoning. A block that never closes takes the rest; a tag within a line is just text. */
export const withoutReasoning = (text: string): string =>
  (text.includes("<") ? text.replace(BLOCK, "").replace(UNOPENED, "") : text).trim();
