import { problemOf, signIn } from "./common/api.js";
import { el } from "./common/dom.js";
import { sentence } from "./common/format.js";

export function signInForm() {
  const password = el("input", {
    id: "password",
    type: "password",
    autocomplete: "current-password",
    required: "",
  });
  const refusal = el("p", { class: "refusal", role: "alert" });
  const form = el(
    "form",
    {},
    el("h1", { class: "brand" }, el("img", { src: "/console/icon.svg", alt: "" }), "Penstock"),
    el("label", { for: "password" }, "Password"),
    password,
    refusal,
    el("button", { class: "primary" }, "Sign in"),
    el(
      "p",
      { class: "muted" },
      "It is the one that ",
      el("code", {}, "penstock serve"),
      " printed, or the one in ",
      el("code", {}, "PENSTOCK_PASSWORD"),
      ".",
    ),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await signIn(password.value);
      location.reload();
    } catch (error) {
      const { problem, wayOut } = problemOf(error);
      refusal.textContent = `${sentence(problem)} ${wayOut}`;
      password.select();
    }
  });
  return el("main", { class: "sign-in" }, form);
}
