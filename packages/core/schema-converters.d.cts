type Converter = (schema: unknown, options: object) => unknown;

export function zod4(): Converter;
export function zod3(): Converter;
export function valibot(): Converter | undefined;
