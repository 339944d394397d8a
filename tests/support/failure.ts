import { GranulearnError } from "granulearn";

/** "code: message" of the `GranulearnError` that `action` throws or rejects with. */
export async function failure(action: () => unknown): Promise<string> {
  try {
    await action();
  } catch (error) {
    if (error instanceof GranulearnError) return `${error.code}: ${error.message}`;
    throw error;
  }
  return "no error";
}
