import { Ban, Ellipsis, LogOut, type LucideIcon, Shield, ShieldOff, Trash2, UserCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { Person, Role } from "@/lib/auth/schemas";
import { request } from "@/lib/client";

type Change = { label: string; icon: LucideIcon; endpoint: string; role?: Role; effect: string };

const changes = {
  promote: {
    label: "Make admin",
    icon: Shield,
    endpoint: "set-role",
    role: "admin",
    effect: "They will manage people and access, and see usage. They will not see others’ conversations.",
  },
  demote: {
    label: "Make user",
    icon: ShieldOff,
    endpoint: "set-role",
    role: "user",
    effect: "They lose these pages at once.",
  },
  signOut: {
    label: "Sign out",
    icon: LogOut,
    endpoint: "revoke-user-sessions",
    effect: "Their sign-ins end on every device. Their API keys go on working.",
  },
  disable: {
    label: "Disable",
    icon: Ban,
    endpoint: "ban-user",
    effect: "Their sign-ins, API keys and answers in progress stop. Their conversations are kept.",
  },
  enable: {
    label: "Enable",
    icon: UserCheck,
    endpoint: "unban-user",
    effect: "They can sign in again, and their API keys work again.",
  },
  remove: {
    label: "Delete",
    icon: Trash2,
    endpoint: "remove-user",
    effect: "Their account, conversations and files are deleted. This cannot be undone.",
  },
} satisfies Record<string, Change>;

export function PersonMenu({ person, onChanged }: { person: Person; onChanged: () => Promise<unknown> }): ReactNode {
  const [asked, setAsked] = useState<Change>();
  const { promote, demote, signOut, disable, enable, remove } = changes;
  const offered = [person.role === "admin" ? demote : promote, signOut, person.disabled ? enable : disable, remove];
  const apply = async ({ endpoint, role }: Change): Promise<void> => {
    await request(`/api/auth/admin/${endpoint}`, { body: { userId: person.id, role } });
    await onChanged();
    setAsked(undefined);
  };
  return (
    <>
      <Menu trigger={<IconButton label={`Manage ${person.email}`} icon={Ellipsis} />}>
        {offered.map((change) => (
          <MenuItem key={change.label} icon={change.icon} onClick={() => setAsked(change)}>
            {change.label}
          </MenuItem>
        ))}
      </Menu>
      {asked && (
        <FormDialog
          title={`${asked.label}: ${person.email}`}
          lead={asked.effect}
          submit={asked.label}
          onSubmit={() => apply(asked)}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  );
}
