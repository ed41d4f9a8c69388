// The server's routes. Their paths are relative, so the page also works under a proxy's prefix.

const POLL_MILLISECONDS = 250;

// The token lasts as long as the tab, and is in no address.
export const hasToken = () => sessionStorage.getItem("token") !== null;
export const setToken = (token) => sessionStorage.setItem("token", token);

// A stored number may have more digits than a double holds.
const withExactIntegers = (_key, value, context) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) && context ? context.source : value;

async function call(path, signal, body) {
  const headers = {};
  if (hasToken()) headers.Authorization = `Bearer ${sessionStorage.getItem("token")}`;
  if (body) headers["Content-Type"] = "application/json";
  let response, reply;
  try {
    const method = body ? "POST" : "GET";
    response = await fetch(path, { method, headers, signal, body: JSON.stringify(body) });
    reply = JSON.parse(await response.text(), withExactIntegers);
  } catch (error) {
    throw signal.aborted ? error : new Error("The server does not answer. Is it still running?");
  }
  if (response.ok) return { reply, isDone: response.status !== 202 };
  const message = reply.error.message.replace(/^./, (first) => first.toUpperCase());
  throw Object.assign(new Error(message), { code: reply.error.code });
}

const withParameters = (path, parameters) => `${path}?${new URLSearchParams(parameters)}`;

export const get = async (path, parameters, signal) =>
  (await call(withParameters(path, parameters), signal)).reply;

export const post = async (path, body, signal) => (await call(path, signal, body)).reply;

export const getDocument = (id, signal) => get(`documents/${encodeURIComponent(id)}`, {}, signal);

// Polls until the job is done. The server ends one that nobody asks about.
export async function getLong(path, parameters, onProgress, signal) {
  let job = {};
  for (let pause = 20; ; pause = Math.min(2 * pause, POLL_MILLISECONDS)) {
    try {
      const asked = withParameters(path, [
        ...parameters,
        ...Object.entries({ ...job, progress: true }),
      ]);
      const { reply, isDone } = await call(asked, signal);
      if (isDone) return reply;
      job = { commit: reply.commit };
      onProgress(reply);
    } catch (error) {
      if (error.code !== "aborted") throw error;
      job = {};
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
