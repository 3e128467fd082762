// <plan-lens>: a thin element around an iframe, since a worker cannot be loaded across origins. The other end of its
// messages is web/src/share/host.rs. It is a classic script in a block, so it needs no CORS and adds no globals.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const playground = new URL("index.html", script.src);

  /** How long an embed that never answers can hold up the others. */
  const PATIENCE_MS = 5000;

  const style = new CSSStyleSheet();
  // Whatever changes the host's text colour ends in a `transitionend` here, which is how its theme is followed.
  style.replaceSync(`
    :host { display: block; margin-block: 1em }
    :host([hidden]) { display: none }
    iframe { display: block; width: 100%; height: 560px; border: 0; transition: color 1ms }
  `);

  /** Embeds start one at a time, so that the later ones find the files in the cache and the host stays responsive. */
  let queue = Promise.resolve();

  class PlanLens extends HTMLElement {
    static observedAttributes = ["src", "framework", "step", "path", "editable", "theme"];

    #frame = document.createElement("iframe");
    #nearView = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#enqueue(), {
      rootMargin: "300px",
    });
    #listening = false;
    #onListening = () => {};
    /** The last request for sources. An earlier one that ends later is dropped. @type {Promise<object> | undefined} */
    #sources;

    constructor() {
      super();
      this.#frame.allow = "clipboard-write";
      this.#frame.addEventListener("transitionend", () => this.#sendTheme());
      this.attachShadow({ mode: "open" }).adoptedStyleSheets = [style];
    }

    connectedCallback() {
      this.#frame.title = this.title || "Terraform’s plan, step by step";
      this.shadowRoot?.append(this.#frame);
      this.#nearView.observe(this);
      addEventListener("message", this);
    }

    disconnectedCallback() {
      this.#nearView.disconnect();
      removeEventListener("message", this);
      this.#listening = false;
      this.#frame.removeAttribute("src");
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (!this.#listening) return;
      if (name === "theme") this.#sendTheme();
      else if (name !== "editable") this.#sendSources();
      else {
        // Only a frame that is put back loads anew when nothing but its fragment differs.
        this.disconnectedCallback();
        this.connectedCallback();
      }
    }

    /** @param {MessageEvent} message */
    handleEvent({ source, origin, data }) {
      if (source !== this.#frame.contentWindow || origin !== playground.origin) return;
      if (data.height > 0) this.#frame.style.height = `${Math.ceil(data.height)}px`;
      if (this.#listening) return;
      this.#listening = true;
      this.#onListening();
      this.#sendTheme();
      this.#sendSources();
    }

    #enqueue() {
      this.#nearView.disconnect();
      queue = queue.then(() => (this.isConnected ? this.#start() : undefined));
    }

    /** @returns {Promise<void>} */
    #start() {
      this.#frame.src = `${playground}#embed${this.hasAttribute("editable") ? "&editable" : ""}&theme=${this.#theme()}`;
      return new Promise((resolve) => {
        this.#onListening = resolve;
        setTimeout(resolve, PATIENCE_MS);
      });
    }

    /** @param {object} message */
    #send(message) {
      if (this.#listening) this.#frame.contentWindow?.postMessage(message, playground.origin);
    }

    #theme() {
      const asked = this.getAttribute("theme");
      if (asked === "light" || asked === "dark") return asked;
      return isLight(getComputedStyle(this).color) ? "dark" : "light";
    }

    #sendTheme() {
      const theme = this.#theme();
      // A frame whose scheme differs from its document's is painted opaque, and its round corners would show.
      this.#frame.style.colorScheme = theme;
      this.#send({ Theme: theme });
    }

    async #sendSources() {
      const request = readSources(this).then(
        (Show) => ({ Show }),
        (/** @type {Error} */ error) => ({ Fail: error.message }),
      );
      this.#sources = request;
      const message = await request;
      if (this.#sources === request) this.#send(message);
    }
  }

  /** @param {HTMLElement} element */
  const readSources = async (element) => {
    const urls = (element.getAttribute("src")?.match(/\S+/g) ?? []).map((url) => new URL(url, document.baseURI));
    const link = urls.find(({ hash }) => /[#&]v\d+=/.test(hash));
    const fetched = await Promise.all(urls.filter((url) => url !== link).map(fetchFile));
    const inline = [...element.querySelectorAll("[data-file]")].map((source) => [
      source.getAttribute("data-file"),
      unindented((source.querySelector("code") ?? source).textContent),
    ]);
    const files = Object.fromEntries([...fetched, ...inline]);
    if (!link && Object.keys(files).length === 0) {
      throw new Error("This `<plan-lens>` has no sources. Give it a `src`, or children with `data-file`.");
    }
    const step = element.getAttribute("step")?.match(/^\d{1,9}$/);
    const [framework, path] = ["framework", "path"].map((name) => element.getAttribute(name));
    return { link: link?.hash ?? "", files, framework, path, step: step && Number(step[0]) };
  };

  /** @param {URL} url */
  const fetchFile = async (url) => {
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) {
      const cause = response ? `the server answered ${response.status}` : "it is out of reach, or its server sends no CORS header";
      throw new Error(`\`${url}\` could not be loaded: ${cause}.`);
    }
    return [decodeURIComponent(url.pathname.replace(/.*\//, "")), await response.text()];
  };

  /** @param {string} text */
  const unindented = (text) => {
    const lines = text.replace(/^\s*\n/, "").trimEnd().split("\n");
    const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
    return lines.map((line) => `${line.slice(indent)}\n`).join("");
  };

  /** A computed colour may be in any notation, and a canvas reads them all. @param {string} colour */
  const isLight = (colour) => {
    const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
    return red + green + blue > 3 * 128;
  };

  if (!customElements.get("plan-lens")) customElements.define("plan-lens", PlanLens);
}
