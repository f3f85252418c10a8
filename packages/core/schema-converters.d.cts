type Converter = (schema: unknown, options: object) => unknown;

export interface AjvError {
  instancePath: string;
  message: string;
  params: { missingProperty?: string; additionalProperty?: string };
}
type Validate = ((value: unknown) => boolean) & { errors?: AjvError[] | null };

export function ajv(is2020: boolean, options: object): { compile(schema: object): Validate };
export function zod4(): Converter;
export function zod3(): Converter;
export function valibot(): Converter | undefined;
