export { AuditList as default } from "@/components/admin/audit-list";
