// A row of inputs for each choice that the module offers.

function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/** A step of 0 makes a slider logarithmic. */
function slider({ name, low, high, step }, edit) {
    const range = step ? { min: low, max: high, step } : { min: Math.log(low), max: Math.log(high), step: 0.02 };
    const input = element('input', { type: 'range', ariaLabel: name, ...range });
    input.oninput = () => edit(name, step ? input.value : Math.exp(input.value).toPrecision(3));
    return { input, show: (text) => (input.value = (step ? Number(text) : Math.log(text)) || 0) };
}

/** `edit(name, text)` hears of each change. `show` takes the choice's state in a frame. */
export function makeControl(choice, edit) {
    const { name, help, words } = choice;
    const box = words.length
        ? element('select', { id: name }, ...words.map((word) => new Option(word)))
        : element('input', { id: name, type: 'text', autocomplete: 'off', spellcheck: false });
    let typing = false;
    box.oninput = () => (typing = true);
    box.onblur = () => (typing = false);
    box.onchange = () => {
        typing = false;
        edit(name, box.value);
    };
    const track = choice.low < choice.high ? slider(choice, edit) : null;
    const label = element('label', { htmlFor: name }, name[0].toUpperCase() + name.slice(1).replace('-', ' '));
    const row = element('div', { className: `control ${name}`, title: help }, label, ...(track ? [track.input] : []), box);

    return {
        row,
        addButton: (id, text, onclick) => row.appendChild(element('button', { id, onclick }, text)),
        show({ text, matters }, view) {
            row.hidden = choice.ofFlow && (view !== 'flow' || !matters);
            row.classList.toggle('idle', !matters);
            if (!typing && box.value !== text) box.value = text;
            box.disabled = !matters;
            if (!track) return;
            track.input.disabled = !matters;
            track.show(text);
        },
    };
}
