// An explorer's sliders and choices, as the browser's own inputs.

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
function control(bar, { label, names, slider }, choose) {
  if (!slider && names.join().length < 50) return radios(bar, { label, names }, choose);
  const box = add(bar, "label", { className: slider ? "slider" : "" });
  add(box, "span", { textContent: label });
  const input = slider ? add(box, "input", { type: "range", max: names.length - 1 }) : add(box, "select");
  input.autocomplete = "off"; // or Back would move the control, and not the picture
  const shown = add(box, "span", { className: "value", ariaHidden: "true", hidden: !slider }).appendChild(new Text());
  if (!slider) names.forEach((text, i) => input.add(new Option(text, i)));
  input.oninput = () => choose(Number(input.value));
  return (i) => {
    if (shown.data === names[i] && input.value === String(i)) return;
    [input.value, shown.data] = [i, names[i]];
    if (slider) input.ariaValueText = names[i];
  };
}
