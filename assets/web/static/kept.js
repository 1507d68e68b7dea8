// What the page keeps in the browser. One that refuses to store anything remembers until the page is left.

function kept(storage) {
  const known = new Map();
  return {
    get(name) {
      try {
        return JSON.parse(window[storage].getItem(name));
      } catch {
        return known.get(name) ?? null;
      }
    },
    set(name, value) {
      try {
        window[storage].setItem(name, JSON.stringify(value));
      } catch {
        known.set(name, value);
      }
    },
  };
}

export const always = kept("localStorage");
export const inThisTab = kept("sessionStorage");
