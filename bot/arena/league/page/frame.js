// A page's header and its tabs, which the address's fragment chooses so that Back works.
"use strict";

/**
 * The first tab is the default. One without a label is reached only by links.
 * @param {League} league
 * @param {[name: string, label: string, tab: Tab][]} tabs
 * @param {unknown} corner
 * @returns {{subtitle: HTMLElement, banner: HTMLElement}}
 */
function showFrame(league, tabs, corner) {
  const subtitle = el("p.deadline"), banner = el(".banner", {role: "status"});
  const links = tabs.map(([name, label]) => label && el("a", {href: `#/${name}`}, label));
  /** @type {Tab | undefined} */
  let open;

  function route() {
    const [, name, argument = ""] = location.hash.split("/");
    const chosen = Math.max(0, tabs.findIndex(([each]) => each === name));
    open?.leave?.();
    tabs.forEach(([, , tab], index) => {
      tab.element.hidden = index !== chosen;
      if (links[index]) links[index].ariaCurrent = index === chosen ? "page" : null;
    });
    open = tabs[chosen][2];
    open.enter?.(argument);
    scrollTo(0, 0);
  }

  document.title = `${league.title} league`;
  document.body.className = "framed";
  put(document.body,
    el("header", emblem(league.game), el(".grow", el("h1", document.title), subtitle),
      el("nav", links), corner),
    banner, el("main", tabs.map(([, , tab]) => tab.element)));
  addEventListener("hashchange", route);
  // On a shared computer, signing out in one tab must not leave another open.
  addEventListener("storage", ({key, oldValue, newValue}) =>
    key === TOKEN_KEY && oldValue === JSON.stringify(session.token) && newValue === "null" && signOut());
  route();
  return {subtitle, banner};
}

function signOut() {
  rememberToken(null);
  location.replace(location.pathname);
}
