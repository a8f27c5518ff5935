// A box for a value. What is typed counts on Enter or on leaving it, and stays in it if it is refused.
import { useState } from 'react';

interface Props {
    label: string;
    text: string;
    placeholder?: string;
    accept: (typed: string) => boolean | Promise<boolean>;
    /** What an empty box does. Without this, the old text comes back. */
    clear?: () => Promise<boolean>;
}

export function Box({ label, text, placeholder, accept, clear }: Props) {
    const [draft, setDraft] = useState<{ typed: string; over: string; refused?: boolean }>();
    // A refused draft gives way when the value changes by other means.
    const live = draft?.refused && draft.over !== text ? undefined : draft;

    async function commit() {
        if (!live || live.refused) return;
        const typed = live.typed.trim();
        const done = typed === text || (typed === '' ? await clear?.() ?? true : await accept(typed));
        setDraft((newest) => (newest !== live ? newest : done ? undefined : { ...live, over: text, refused: true }));
    }

    return (
        <input
            type="text" className="box nodrag" spellCheck={false} autoCapitalize="off" autoComplete="off"
            aria-label={label} aria-invalid={live?.refused ?? false} data-typing={live !== undefined}
            value={live?.typed ?? text} placeholder={placeholder}
            onChange={({ target }) => setDraft({ typed: target.value, over: text })}
            onBlur={() => void commit()}
            onKeyDown={({ key }) => {
                if (key === 'Enter') void commit();
                if (key === 'Escape') setDraft(undefined);
            }}
        />
    );
}
