export { ResourceList as default } from "@/components/admin/resource-list";
