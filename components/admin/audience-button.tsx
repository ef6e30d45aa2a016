import { Lock, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Select, TextArea } from "@/components/ui/field";
import type { Audience } from "@/lib/auth/schemas";
import { request } from "@/lib/client/request";

type Props = { resource: string; name: string; only: Audience; onChanged: () => Promise<unknown> };

/** Says who may use a provider, model or tool server, and lets an admin change that. */
export function AudienceButton({ resource, name, only, onChanged }: Props): ReactNode {
  const [choice, setChoice] = useState<string>();
  const close = (): void => setChoice(undefined);
  const save = async ({ emails = "", groups = "" }: Record<string, string>): Promise<void> => {
    // A group's name may hold spaces and commas, as an LDAP name does.
    const named = { emails: split(emails, /[\s,;]/), groups: split(groups, /\n/) };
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
                <TextArea name="emails" rows={4} defaultValue={only?.emails.join("\n")} />
              </Field>
              <Field label="Groups" hint="As your identity provider names them, one a line.">
                <TextArea name="groups" rows={2} defaultValue={only?.groups.join("\n")} />
              </Field>
            </>
          )}
        </FormDialog>
      )}
    </>
  );
}

function split(text: string, separator: RegExp): string[] {
  return text.split(separator).filter((part) => part.trim());
}

function describe(only: Audience): string {
  if (!only) return "Everybody";
  const count = ({ length }: string[], one: string, many: string): string[] =>
    length === 0 ? [] : [`${length} ${length === 1 ? one : many}`];
  return ["Admins", ...count(only.emails, "person", "people"), ...count(only.groups, "group", "groups")].join(", ");
}
