import { useState } from "preact/hooks";
import { addressOf, type Link, ownCopy, shortId } from "../../client";
import { Problem, useRequest } from "../common/request";
import { saveFile } from "../common/save";
import "./keep.css";

interface Props {
  link: Link;
  name?: string;
  /** This device may have been shown sealed parts. */
  seated?: boolean;
}

/** Saving needs no server, so it is offered however the table has ended. */
export function Keep({ link, name = "", seated }: Props) {
  const request = useRequest();
  const [sealed, setSealed] = useState(false);
  const save = async () => saveFile(name, "rolloff", await ownCopy(link, sealed));
  return (
    <div class="row keep">
      <button type="button" class="button" onClick={() => request.run(save)}>
        Save tonight's game
      </button>
      {/* A tab of its own, so that this one keeps its seat. */}
      <a
        class="button"
        href={`${addressOf("audit")}#${shortId(link)}`}
        target="_blank"
        rel="noopener"
      >
        Audit this room
      </a>
      {seated && (
        <label class="row muted">
          <input type="checkbox" checked={sealed} onChange={() => setSealed(!sealed)} />
          Save the secrets that I can see, too
        </label>
      )}
      <Problem of={request} />
    </div>
  );
}
