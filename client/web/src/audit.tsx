import "./ui/theme.css";
import { AuditPage } from "./ui/audit/AuditPage";
import { mount } from "./ui/mount";

mount(<AuditPage />);
