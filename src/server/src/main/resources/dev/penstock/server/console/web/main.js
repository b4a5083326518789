// The frame of the page, and which view is in it.
import { Catalog } from "./catalog/catalog.js";
import { call, isSignedIn, signOut, stayInTouch, whenSignedOut } from "./common/api.js";
import { button, el } from "./common/dom.js";
import { failureNotice } from "./common/notices.js";
import { OverviewView } from "./overview/view.js";
import { QueryView } from "./query/view.js";
import { RunsView } from "./runs/view.js";
import { signInForm } from "./sign-in.js";

/** @param {Facts} facts */
function start(facts) {
  const catalog = new Catalog(facts);
  const query = new QueryView(catalog);
  /** @param {string} sql */
  const open = (sql) => {
    history.pushState(null, "", "#/query");
    route();
    query.open(sql);
  };
  const pages = [
    { title: "Query", view: query },
    { title: "Overview", view: new OverviewView(catalog, open) },
    { title: "Runs", view: new RunsView(catalog, open) },
  ].map((page) => {
    const address = `#/${page.title.toLowerCase()}`;
    return { ...page, address, link: el("a", { href: address }, page.title) };
  });

  function route() {
    const [, name, ...rest] = location.hash.split("/");
    const chosen = pages.find((page) => page.address === `#/${name}`) ?? pages[0];
    for (const page of pages) {
      page.view.element.hidden = page !== chosen;
      page.link.ariaCurrent = page === chosen ? "page" : null;
    }
    document.title = `${chosen.title} · Penstock`;
    chosen.view.enter(rest.join("/"));
  }

  document.body.replaceChildren(
    el(
      "header",
      { class: "top" },
      el(
        "span",
        { class: "brand" },
        el("img", { src: "/console/icon.svg", alt: "" }),
        el("span", {}, "Penstock"),
      ),
      el("nav", { "aria-label": "Views" }, ...pages.map((page) => page.link)),
      el(
        "span",
        { class: "grants", title: "Set with penstock serve --allow" },
        facts.allowed.length > 0 ? `Allowed: ${facts.allowed.join(", ")}` : "Read-only",
      ),
      button("Sign out", signOut, { class: "quiet" }),
    ),
    el("main", {}, ...pages.map((page) => page.view.element)),
  );
  addEventListener("hashchange", route);
  route();
  stayInTouch();
  catalog.load();
}

function askForPassword() {
  if (!document.querySelector(".sign-in")) {
    document.body.replaceChildren(signInForm());
    document.querySelector("input")?.focus();
  }
}

whenSignedOut(askForPassword);
if (isSignedIn()) {
  call("facts").then(start, (error) => {
    if (isSignedIn()) {
      document.body.replaceChildren(failureNotice(error));
    }
  });
} else {
  askForPassword();
}
