// An explorer's sliders and choices, as the browser's own inputs.

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };

function radios(bar, { label, names }, choose) {
  const box = add(bar, "div", { role: "radiogroup", ariaLabel: label });
  const name = `lk-${Math.random()}`; // no count would do: in a notebook, each explorer has its own copy of this script
  add(box, "span", { textContent: label });
  const inputs = names.map((text, i) => {
    const holder = add(box, "label", { className: "option" });
    const radio = add(holder, "input", { type: "radio", name, autocomplete: "off", onchange: () => choose(i) });
    holder.append(text);
    return radio;
  });
  return (i) => (inputs[i].checked = true);
}

// Builds one control, and returns the function that sets it.
function control(bar, { label, names, slider }, position, choose) {
  if (!slider && names.join().length < 50) return radios(bar, { label, names }, choose);
  const box = add(bar, "label", { className: slider ? "slider" : "" });
  add(box, "span", { textContent: label });
  const input = slider ? add(box, "input", { type: "range", max: names.length - 1 }) : add(box, "select");
  input.autocomplete = "off"; // or Back would move the control, and not the picture
  const shown = add(box, "span", { className: "value", ariaHidden: "true", hidden: !slider }).appendChild(new Text());
  if (!slider) names.forEach((text, i) => input.add(new Option(text, i)));
  input.oninput = () => choose(Number(input.value));
  // Left to itself the slider would move first, and the browser takes no frame until it has painted that.
  if (slider) input.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(within(position() + STEPS[event.key], 0, names.length - 1));
  });
  return (i) => {
    if (shown.data === names[i] && input.value === String(i)) return;
    [input.value, shown.data] = [i, names[i]];
    if (slider) input.ariaValueText = names[i];
  };
}
