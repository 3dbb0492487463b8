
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

  const dms = Object.assign(document.createElement("button"), { id: "dms", type: "button", textContent: "📩" });
  Object.assign(dms, { title: "DMs", ariaLabel: "DMs" });
  dms.addEventListener("click", () => {
    box.value = "/dms";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    form.requestSubmit();
  });
  byId("refresh").before(dms);

  // Of the inspector's running commentary, only a lost connection is a player's business.
  const status = byId("action-status");
  const trouble = Object.assign(document.createElement("div"), { id: "trouble", role: "alert", hidden: true });
  trouble.textContent = "The table isn't answering. If it is still running in your terminal, reload this page.";
  byId("toolbar").append(trouble);
  watch(status, () => { trouble.hidden = !/interrupted|uncertain|session/.test(status.textContent); });

  // A tapped card is drawn again and may change height. It keeps its buttons on screen, until a newer message arrives.
  const timeline = byId("channel-timeline");
  const messages = byId("channel-message-list");
  const tapped = new ResizeObserver(([{ target }]) => {
    timeline.scrollTop += Math.max(0, target.getBoundingClientRect().bottom - timeline.getBoundingClientRect().bottom);
  });
  messages.addEventListener("click", ({ target }) => {
    tapped.disconnect();
    if (target.closest(".component-row")) tapped.observe(target.closest("article"));
  }, true);
  watch(messages, () => tapped.disconnect());

  // simcord keeps a menu's last choice for as long as its message lasts, where Discord forgets it.
  messages.addEventListener("click", ({ target }) => {
    if (target.closest("button") && !target.closest(".select-trigger, .select-list, [class*=select-]")) selections.reset();
  }, true);

  // A card that is drawn again has no picture for a moment. It keeps its height until then, or the page would jump.
  const heights = new WeakMap();
  const measured = new ResizeObserver((entries) => {
    for (const { target } of entries) if (!target.style.minHeight) heights.set(target, target.getBoundingClientRect().height);
  });
  const release = (card, deadline) => {
    const waiting = [...card.querySelectorAll("img")].some((picture) => !picture.naturalWidth);
    if (waiting && performance.now() < deadline) requestAnimationFrame(() => release(card, deadline));
    else card.style.minHeight = "";
  };
  const redrawn = new MutationObserver((changes) => {
    for (const card of new Set(changes.map(({ target }) => target))) {
      card.style.minHeight = `${heights.get(card) ?? 0}px`;
      release(card, performance.now() + 5000);
    }
  });
  watch(messages, () => {
    for (const card of messages.querySelectorAll("article")) {
      measured.observe(card);
      redrawn.observe(card, { childList: true });
    }
  });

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
