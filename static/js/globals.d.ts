// Django's JavaScript catalog defines these.
declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function get_format(name: string): string;
