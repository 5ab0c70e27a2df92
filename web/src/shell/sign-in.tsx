import { useData } from "../core/data";
import { TextField } from "../ui/fields";
import { Form, Submit, useForm } from "../ui/form";
import { Disclosure, Loaded } from "../ui/layout";
import { signIn } from "./signing-in";

function PasswordForm() {
  const form = useForm({ user: "", password: "" });
  return (
    <Form form={form} submit={signIn}>
      <TextField
        label="User"
        bind={form.bind("user")}
        required
        autocomplete="username"
        autocapitalize="none"
      />
      <TextField
        label="Password"
        bind={form.bind("password")}
        type="password"
        required
        autocomplete="current-password"
      />
      <Submit>Sign in</Submit>
    </Form>
  );
}

/** An app on a phone's home screen has no address bar to open a link in. */
function LinkForm() {
  const form = useForm({ link: "" });
  return (
    <Form form={form} submit={(api, { link }) => signIn(api, { code: link.replace(/.*#code=/, "") })}>
      <TextField
        label="Sign-in link"
        bind={form.bind("link")}
        required
        autocapitalize="none"
        hint="Daywise shows one when it starts. So does Settings, in any browser that is signed in."
      />
      <Submit>Use this link</Submit>
    </Form>
  );
}

export function SignInPage() {
  const ways = useData("/sign-in");
  return (
    <div class="welcome stack">
      <h1>Sign in to Daywise</h1>
      <Loaded of={ways}>
        {({ password }) =>
          password ? (
            <>
              <PasswordForm />
              <Disclosure summary="I have a link">
                <LinkForm />
              </Disclosure>
            </>
          ) : (
            <LinkForm />
          )
        }
      </Loaded>
    </div>
  );
}
