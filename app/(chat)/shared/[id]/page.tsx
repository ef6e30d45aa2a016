export { SharedChat as default } from "@/components/chat/shared-chat";
