// The view and the settings, as the fragment of the URL. Every value stays text.

const usualView = 'terrain';

export function readLink(views) {
    const entries = [...new URLSearchParams(location.hash.slice(1))].map(([name, text]) => [name.trim().toLowerCase(), text]);
    const asked = entries.find(([name]) => name === 'view')?.[1] ?? usualView;
    const view = views.find((name) => name === asked.trim().toLowerCase());
    return {
        view: view ?? usualView,
        entries: entries.filter(([name]) => name !== 'view'),
        problems: view ? [] : [`there is no view named "${asked.slice(0, 40)}"`],
    };
}

/** Settings that have their default are left out. */
export function linkTo(view, settings, choices) {
    const changed = choices.filter(({ name, usual }) => settings.get(name) !== usual).map(({ name }) => [name, settings.get(name)]);
    return new URL(`#${new URLSearchParams([['view', view], ...changed])}`, location).href;
}
