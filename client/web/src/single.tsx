/** The table and the audit page as one file. Its query names the page, as a path would. */

import "./ui/theme.css";
import { takeLink } from "./client";
import { AuditPage } from "./ui/audit/AuditPage";
import { Start } from "./ui/audit/Start";
import { mount } from "./ui/mount";

const page = location.search.slice(1);
mount(page === "audit" ? <AuditPage /> : <Start known={takeLink(page)} />);
