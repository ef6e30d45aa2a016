export { ReliabilityDashboard as default } from "@/components/admin/figures/reliability";
