
// Served after simcord's script, in the same module: the block keeps our names apart from its own.
{
  const byId = (id) => document.getElementById(id);
  const watch = (element, changed) => new MutationObserver(changed).observe(element, { childList: true });
  const picker = byId("viewer-picker");
  const form = byId("channel-composer");
  const box = byId("channel-composer-input");

  document.title = "Lockwright practice table";
  Object.assign(byId("refresh"), { textContent: "Menu", title: "Show the welcome again" });

  // A button for each player, in place of the menu, which simcord fills afresh at every change.
  const players = Object.assign(document.createElement("div"), { id: "players", role: "group", ariaLabel: "Play as" });
  players.append(Object.assign(document.createElement("span"), { textContent: "Play as" }));
  byId("toolbar").prepend(players);
  const seats = new Map();
  watch(picker, () => {
    for (const { value, text, selected } of picker.options) {
      if (!seats.has(value)) {
        const seat = Object.assign(document.createElement("button"), { type: "button", textContent: text });
        seat.addEventListener("click", () => {
          picker.value = value;
          picker.dispatchEvent(new Event("change"));
        });
        seats.set(value, players.appendChild(seat));
      }
      seats.get(value).ariaPressed = String(selected);
    }
  });

  // Of the inspector's running commentary, only a lost connection is a player's business.
  const status = byId("action-status");
  watch(status, () => status.classList.toggle("is-trouble", /interrupted|uncertain|session/.test(status.textContent)));

  form.addEventListener("keydown", (event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.target === box && event.key === "Enter" && !event.shiftKey) {
      // A whole command is sent, where simcord would only choose it from the list.
      const listed = [...form.querySelectorAll(".command-entry-title strong")].map((each) => each.textContent);
      if (!listed.includes(box.value.trim().toLowerCase())) return;
      event.preventDefault();
      event.stopPropagation();
      form.requestSubmit();
    } else if (event.target.matches(".command-chip") && /^[\w ]$/.test(event.key) && !form.querySelector(".command-pill")) {
      // Typing on after choosing from the list carries on as text, where simcord would drop the keys.
      form.querySelector(".command-context-close").click();
      if (event.key !== " ") box.value += " ";
    }
  }, true);
}
