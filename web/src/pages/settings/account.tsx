import type { Json } from "../../api/types";
import { Refusal, type Writer } from "../../ui/action";
import { confirm } from "../../ui/dialog";
import { type FieldProps, TextField } from "../../ui/fields";
import { Form, Submit, useForm } from "../../ui/form";

const Password = ({ isNew, ...props }: FieldProps<string> & { isNew?: boolean }) => (
  <TextField {...props} type="password" required autocomplete={isNew ? "new-password" : "current-password"} />
);

async function change(api: Writer, { again, ...body }: Json<"NewPassword"> & { again: string }) {
  if (again !== body.new) throw new Refusal("The two new passwords differ. Type them again.");
  await api.put("/me/password", { body });
  return "Changed your password. Sign in again.";
}

async function erase(api: Writer, body: Json<"Password">) {
  const text =
    "Everything that Daywise holds about you is erased, for good. Your own calendar stays as it is.";
  await confirm("Delete your account?", text, "Delete it all");
  await api.post("/me/delete", { body });
  return "Deleted your account";
}

export function Account() {
  const changing = useForm({ password: "", new: "", again: "" });
  const erasing = useForm({ password: "" });
  return (
    <>
      <Form form={changing} submit={change} class="row fields">
        <Password label="Password" bind={changing.bind("password")} />
        <Password label="New password" bind={changing.bind("new")} isNew />
        <Password label="New password again" bind={changing.bind("again")} isNew />
        <Submit class="">Change</Submit>
      </Form>
      <Form form={erasing} submit={erase} class="row fields">
        <Password label="Your password, to delete everything" bind={erasing.bind("password")} />
        <Submit class="danger">Delete account</Submit>
      </Form>
    </>
  );
}
