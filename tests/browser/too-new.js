// Never served. Each line is too new for the floor, and ESLint fails if it has no fault to excuse.

const form = document.forms[0];

form.requestSubmit(); // eslint-disable-line tscompat/tscompat
document.body.showPopover(); // eslint-disable-line tscompat/tscompat
document.body.inert = true; // eslint-disable-line tscompat/tscompat
document.body.checkVisibility(); // eslint-disable-line no-restricted-syntax
new FormData(form, null); // eslint-disable-line no-restricted-syntax
AbortSignal.timeout(1); // eslint-disable-line no-restricted-syntax
URL.canParse(""); // eslint-disable-line no-restricted-syntax
/(?<=a)b/.test(""); // eslint-disable-line no-restricted-syntax
export class Late { static { form.reset(); } } // eslint-disable-line no-restricted-syntax
