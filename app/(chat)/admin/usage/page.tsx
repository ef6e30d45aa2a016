export { UsageDashboard as default } from "@/components/admin/dashboard/usage";
