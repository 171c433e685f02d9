import { type JSX, render } from "preact";
import { ignoreDoubleTaps } from "../shared/double-taps.ts";
import { submitted } from "../shared/form.ts";
import { setToken, signIn } from "./api.ts";
import { Shell } from "./shell.tsx";
import { useStore } from "./store.ts";

function Console(): JSX.Element {
  const { token, problem } = useStore(signIn);
  if (token) return <Shell key={token} />;
  return (
    <main class="gate stack">
      <img src="assets/icon.svg" width={48} height={48} alt="" />
      <h1>Teacher’s console</h1>
      <p class="muted">
        Open the link that <code>tutorbridge links</code> prints, or paste it here.
      </p>
      <form class="stack" onSubmit={submitted((fields) => setToken(fields.token!.trim().replace(/^.*#token=/, "")))}>
        <label>
          Link or admin token
          <input name="token" type="password" required autocomplete="off" />
        </label>
        {problem && (
          <p class="notice bad" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}

ignoreDoubleTaps();
render(<Console />, document.getElementById("page")!);
