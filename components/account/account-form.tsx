"use client";

import { type ComponentProps, type ReactNode, type SubmitEvent, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { request } from "@/lib/client";

/** Posts its fields as JSON to a call that signs the person in. */
export function AccountForm({
  path,
  next = "/",
  submit,
  children,
}: {
  path: string;
  next?: string;
  submit: string;
  children: ReactNode;
}): ReactNode {
  const task = useTask();
  // Until the script has loaded, the browser would submit the form in its own way.
  const [ready, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  const onSubmit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const body = Object.fromEntries(new FormData(event.currentTarget));
    void task.run(() => request(path, { body }).then(() => location.replace(next)));
  };
  return (
    <form method="post" onSubmit={onSubmit} className="mt-8 flex flex-col gap-4 text-left">
      {children}
      {task.error && <ErrorNote>{task.error}</ErrorNote>}
      <Button type="submit" look="primary" size="large" disabled={!ready || task.busy} className="mt-2">
        {submit}
      </Button>
    </form>
  );
}

export function AccountField({ label, ...input }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <label className="flex flex-col gap-1.5 font-medium text-sm">
      {label}
      <input
        required
        className="h-10 rounded-lg border bg-raised px-3 font-normal text-base -outline-offset-1"
        {...input}
      />
    </label>
  );
}

export function NewPasswordField(): ReactNode {
  return (
    <AccountField
      label="Password"
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={8}
      placeholder="At least 8 characters"
    />
  );
}
