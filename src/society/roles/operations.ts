import * as z from "zod/mini";
import { parseFields } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { ROLES } from "../../council/society.ts";
import { LOCAL_BACKENDS } from "../../models/adapters/local-backends.ts";
import { Member } from "../../models/member.ts";
import { openSeat } from "../../seats/open-seat.ts";
import { rolesService } from "./roles.ts";

const BACKEND_IDS = Object.keys(LOCAL_BACKENDS).sort() as (keyof typeof LOCAL_BACKENDS)[];
const ABSENT = { model: null, workspace: null, credential_env: null, max_output_tokens: null };

export const configure = operation({
  name: "local.roles.configure",
  summary: "Have a local model word a relief's or a proxy's text, until this process ends.",
  input: z.strictObject({ role_id: z.enum(ROLES), backend: z.looseObject({ adapter_id: z.enum(BACKEND_IDS) }) }),
  async run({ role_id, backend }, host) {
    const blame = { subject: "backend" };
    const settings = parseFields(LOCAL_BACKENDS[backend.adapter_id], backend, blame);
    const seat = await openSeat(
      host,
      parseFields(Member, { ...settings, member_id: role_id, model_id: role_id }, blame),
    );
    const configured = { role_id, ...ABSENT, ...settings };
    host.use(rolesService).set(role_id, { configured, seat });
    return { configured, persisted: false };
  },
});

export const clear = operation({
  name: "local.roles.clear",
  summary: "Return a role to its fixed text.",
  input: z.strictObject({ role_id: z.enum(ROLES) }),
  run: ({ role_id }, { use }) => ({ role_id, removed: use(rolesService).delete(role_id) }),
});

export const status = operation({
  name: "local.roles.status",
  summary: "Show which roles a local model words.",
  input: z.strictObject({}),
  run: (_, { use }) => ({
    roles: Object.fromEntries([...use(rolesService)].map(([role_id, { configured }]) => [role_id, configured])),
    admitted_roles: ROLES,
    admitted_backends: BACKEND_IDS,
  }),
});
