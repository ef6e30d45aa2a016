import { Lock, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Select, TextArea } from "@/components/ui/field";
import type { Audience } from "@/lib/auth/schemas";
import { request } from "@/lib/client";
import { emailsIn } from "./emails";
import { useGroups } from "./use-groups";

type Props = { resource: string; name: string; only: Audience; onChanged: () => Promise<unknown> };

/** Says who may use a provider, model or tool server, and lets an admin change that. */
export function AudienceButton({ resource, name, only, onChanged }: Props): ReactNode {
  const [choice, setChoice] = useState<string>();
  const close = (): void => setChoice(undefined);
  const save = async ({ emails = "", groups = "" }: Record<string, string>): Promise<void> => {
    // A group's name may hold spaces and commas, as an LDAP name does.
    const named = { emails: emailsIn(emails), groups: groups.split("\n").filter((name) => name.trim()) };
    await request("/api/admin/access", { body: { resource, only: choice === "some" ? named : null } });
    await onChanged();
    close();
  };
  return (
    <>
      <Button
        icon={only ? Lock : Users}
        aria-label={`${name}: ${describe(only)}`}
        onClick={() => setChoice(only ? "some" : "all")}
      >
        {describe(only)}
      </Button>
      {choice && (
        <FormDialog title={name} submit="Save" onSubmit={save} onClose={close}>
          <Field label="Who may use it">
            <Select value={choice} onChange={({ target }) => setChoice(target.value)}>
              <option value="all">Everybody</option>
              <option value="some">Admins, and those named below</option>
            </Select>
          </Field>
          {choice === "some" && (
            <>
              <Field label="People" hint="Their emails, one a line.">
                <TextArea name="emails" minRows={3} maxRows={8} defaultValue={only?.emails.join("\n")} />
              </Field>
              <GroupsField chosen={only?.groups ?? []} />
            </>
          )}
        </FormDialog>
      )}
    </>
  );
}

/** A group can be named before its first member has signed on, so one that is not known yet is typed. */
function GroupsField({ chosen }: { chosen: string[] }): ReactNode {
  const [text, setText] = useState(chosen.join("\n"));
  const names = text
    .split("\n")
    .map((name) => name.trim())
    .filter(Boolean);
  const others = (useGroups().data?.groups ?? []).filter(({ name }) => !names.includes(name));
  return (
    <>
      <Field label="Groups" hint="One a line.">
        <TextArea name="groups" minRows={2} maxRows={6} value={text} onChange={({ target }) => setText(target.value)} />
      </Field>
      {others.length > 0 && (
        <Select
          aria-label="Add a known group"
          value=""
          onChange={({ target }) => setText([...names, target.value].join("\n"))}
          className="-mt-2"
        >
          <option value="">Add a known group…</option>
          {others.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      )}
    </>
  );
}

function describe(only: Audience): string {
  if (!only) return "Everybody";
  const count = ({ length }: string[], one: string, many: string): string[] =>
    length === 0 ? [] : [`${length} ${length === 1 ? one : many}`];
  return ["Admins", ...count(only.emails, "person", "people"), ...count(only.groups, "group", "groups")].join(", ");
}
