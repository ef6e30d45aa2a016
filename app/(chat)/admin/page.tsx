export { ReliabilityDashboard as default } from "@/components/admin/dashboard/reliability";
