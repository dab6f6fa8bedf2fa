import { createReadStream, readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { errorCode, NexusError } from "../core/errors.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import { readAtMost } from "../core/read-at-most.ts";
import type { Upload } from "./document.ts";

/** A file that gives no text. One that the user named is an error; one met in a folder is skipped. */
export class Unreadable extends NexusError {
  /** What is wrong, in words that follow "skipped as". */
  readonly kind: string;

  constructor(name: string, kind: string, remedy: string) {
    super("invalid_request", `${name} is ${kind}. ${remedy}.`);
    this.kind = kind;
  }
}

/** A text, and what of the file is missing from it. */
export type Reading = Upload & { warnings: string[] };

const FILE_FAULTS: Record<string, [string, string]> = {
  ENOENT: ["not there", "Check the path"],
  ENOTDIR: ["not there", "Check the path"],
  ENAMETOOLONG: ["not there", "Check the path"],
  ELOOP: ["a link to itself", "Check the path"],
  EISDIR: ["a folder", "Name a file in it"],
  EACCES: ["not readable", "Check its permissions"],
};

/** A failure of the file system, in the user's terms. */
export function fileFault(name: string, error: unknown): unknown {
  const fault = FILE_FAULTS[errorCode(error) ?? ""];
  return fault ? new Unreadable(name, ...fault) : error;
}

const tooLarge = (name: string): Unreadable =>
  new Unreadable(name, `over ${mebibytes(LIMITS.evidenceFileBytes)}`, "Split it");

async function readPdf(name: string, bytes: Buffer): Promise<Reading> {
  const { extractText, getDocumentProxy } = await import("unpdf");
  let pages: string[];
  try {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    pages = (await extractText(pdf).finally(() => pdf.loadingTask.destroy())).text;
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException"
      ? new Unreadable(name, "a PDF with a password", "Save a copy without one")
      : new Unreadable(name, "a damaged PDF", "Save it again");
  }
  const blank = pages.flatMap((page, index) => (page.trim() ? [] : index + 1));
  if (blank.length === pages.length) throw new Unreadable(name, "a scanned PDF with no text", "Run OCR on it first");
  const listed = `${blank.slice(0, 10).join(", ")}${blank.length > 10 ? ` and ${blank.length - 10} more` : ""}`;
  return {
    name,
    text: pages.map((page) => `${page.replaceAll("\f", " ")}\n\f`).join(""),
    warnings: blank.length > 0 ? [`${name} has no text on page ${listed}: a scan or a picture is not read.`] : [],
  };
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", quot: '"', amp: "&" };

/** By way of HTML, since mammoth's plain text loses footnotes, line breaks and the rows of tables. */
async function readDocx(name: string, buffer: Buffer): Promise<Reading> {
  const { default: mammoth } = await import("mammoth");
  const options = {
    convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    includeEmbeddedStyleMap: false,
  };
  const { value } = await mammoth.convertToHtml({ buffer }, options).catch(() => {
    throw new Unreadable(name, "a damaged or locked DOCX file", "Save it again without a password");
  });
  const text = value
    .replace(/(?:<\/p>)?<\/t[dh]>/g, "\t")
    .replace(/<\/(?:p|h\d|tr)>(?:<\/li>)?|<\/li>|<br \/>|(?<!>)<[ou]l>/g, "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|quot|amp);/g, (_, entity: string) => ENTITIES[entity] ?? "");
  return { name, text, warnings: value.includes("<img") ? [`The pictures in ${name} are not read.`] : [] };
}

async function readBytes(name: string, bytes: Buffer): Promise<Reading> {
  const extension = extname(name).toLowerCase();
  if (extension === ".pdf" || bytes.toString("latin1", 0, 5) === "%PDF-") return readPdf(name, bytes);
  if (extension === ".docx") return readDocx(name, bytes);
  if (bytes.includes(0)) throw new Unreadable(name, "binary or not UTF-8", "Give UTF-8 text, a PDF or a DOCX file");
  const written = bytes.toString().replace(/^\ufeff/, "");
  // Where there is no line feed, as in some spreadsheets' exports, carriage returns end the lines.
  const text = written.includes("\n") ? written : written.replaceAll("\r", "\n");
  const warnings = text.includes("\ufffd") ? [`${name} has characters that were lost. Save it as UTF-8.`] : [];
  return { name, text, warnings };
}

/** Reads a pipe, and stops as soon as it is past the limit. */
export async function readUpload(name: string, source: AsyncIterable<Buffer>): Promise<Reading> {
  const bytes = await readAtMost(source, LIMITS.evidenceFileBytes);
  if (!bytes) throw tooLarge(name);
  return readBytes(name, bytes);
}

/** The text of one text, PDF or DOCX file. */
export async function readDocument(path: string, name = path): Promise<Reading> {
  try {
    const stats = statSync(path);
    if (stats.size > LIMITS.evidenceFileBytes) throw tooLarge(name);
    return await (stats.isFile() ? readBytes(name, readFileSync(path)) : readUpload(name, createReadStream(path)));
  } catch (error) {
    throw fileFault(name, error);
  }
}
