export { GroupList as default } from "@/components/admin/group-list";
