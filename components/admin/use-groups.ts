import useSWR, { type SWRResponse } from "swr";
import type { Group } from "@/lib/auth/schemas";

export const groupsPath = "/api/admin/groups";

export function useGroups(): SWRResponse<{ groups: Group[] }, Error> {
  return useSWR(groupsPath);
}
