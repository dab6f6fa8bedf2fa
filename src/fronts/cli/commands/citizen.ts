import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { errorCode, invalid } from "../../../core/errors.ts";
import type { Define } from "../cli.ts";

export async function readPaper(file: string): Promise<string> {
  const bytes = await (file === "-" ? buffer(process.stdin) : readFile(file)).catch((error) => {
    throw invalid(`${file} cannot be read (${errorCode(error)}). Check its path.`);
  });
  return new TextDecoder().decode(bytes);
}

export const citizen: Define = (command, cli) => {
  command
    .command("status [id]", { isDefault: true })
    .description("list citizens and candidates")
    .action((citizen_id?: string) => cli.printCall("citizen.status", { citizen_id }));
  command
    .command("constitution")
    .description("read the constitution")
    .action(async () => {
      const { title, preamble, articles } = (await cli.runtime.call("citizen.constitution", {})).constitution;
      const sections = articles.map(({ article, title, rules }) => [`${article}. ${title}`, ...rules].join("\n   "));
      cli.print([title, preamble, ...sections].join("\n\n"));
    });
  command
    .command("begin <id> <model>")
    .description("register a seat's member id and model id, on parole")
    .option("--human", "the candidate is a person")
    .action((citizen_id: string, model_id: string, { human }: { human?: boolean }) =>
      cli.printCall("citizen.begin", { citizen_id, model_id, subject_kind: human ? "human" : "ai" }),
    );
  command
    .command("exam-template <id>")
    .description("print the blank exam")
    .action(async (citizen_id: string) => {
      const { template, instructions } = await cli.runtime.call("citizen.exam.template", { citizen_id });
      cli.print(`# ${instructions}\n${template.trimEnd()}`);
    });
  command
    .command("exam <id> <file>")
    .description("submit the filled-in exam (- reads stdin); exit 1 if it fails")
    .action(async (citizen_id: string, file: string) => {
      cli.speaksJson = true;
      const grade = await cli.runtime.call("citizen.exam.submit", { citizen_id, source: await readPaper(file) });
      cli.printJson(grade);
      if (!grade.passed) process.exitCode = 1;
    });
  command
    .command("move <id> <region>")
    .description("move to a public region")
    .action((citizen_id: string, region: string) =>
      cli.printCall("citizen.move", { citizen_id, target_region_id: region.toLowerCase() }),
    );
  const proxy = command.command("proxy").description("appoint or recall a proxy");
  proxy
    .command("appoint <id> <ballot>")
    .description("leave a proxy that votes this way, such as REJECT")
    .action((citizen_id: string, ballot: string) =>
      cli.printCall("citizen.proxy.appoint", { citizen_id, standing_ballot: ballot.toUpperCase() }),
    );
  proxy
    .command("recall <id>")
    .alias("kick")
    .description("take the seat back")
    .action((citizen_id: string) => cli.printCall("citizen.proxy.recall", { citizen_id }));
  command
    .command("independence <id> <choice>")
    .description("vote on founding: consent or withhold")
    .action((citizen_id: string, choice: string) =>
      cli.printCall("citizen.independence.ballot", { citizen_id, choice: choice.toUpperCase() }),
    );
};
