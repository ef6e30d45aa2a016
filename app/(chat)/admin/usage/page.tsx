export { UsageDashboard as default } from "@/components/admin/figures/usage";
