import { crc32 } from "node:zlib";

/** A PDF with one line of text on each page. An empty string gives a page with only a drawing, like a scan. */
export function pdfOf(pages) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...pages.flatMap((text, index) => {
      const drawing = text ? `BT /F 10 Tf 20 700 Td (${text}) Tj ET` : "0 0 99 99 re f";
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * index} 0 R >>`,
        `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
      ];
    }),
  ];
  let body = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${body}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
}

/** A DOCX file around this WordprocessingML: a zip of one stored entry. */
export function docxOf(body) {
  const name = Buffer.from("word/document.xml");
  const data = Buffer.from(
    `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  );
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const facts = Buffer.concat([Buffer.alloc(10), words(crc32(data), data.length, data.length, name.length)]);
  const entry = Buffer.concat([words(0x04034b50), facts, name, data]);
  const listing = Buffer.concat([words(0x02014b50), Buffer.alloc(2), facts, Buffer.alloc(14), name]);
  return Buffer.concat([entry, listing, words(0x06054b50, 0, 0x10001, listing.length, entry.length), Buffer.alloc(2)]);
}
