const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Demo shop: allow access</title>
<style>
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
  main { max-width: 22rem; margin: 20vh auto; padding: 1.5rem 2rem 2rem; border: 1px solid #8885; border-radius: 12px }
  h1 { font-size: 1.25rem }
  form { display: flex; gap: 0.5rem; margin-top: 1.5rem }
  button { flex: 1; padding: 0.5rem; font: inherit; border: 1px solid #8885; border-radius: 6px; cursor: pointer }
  [value=allow] { background: #5b45d6; color: white }
</style>
<main>
  <h1>Inlet asks to read the demo shop</h1>
  <p>It will see the orders, customers, reviews and products, all of which are made up.</p>
  <form method="post">
    <button name="decision" value="deny">Deny</button>
    <button name="decision" value="allow">Allow</button>
  </form>
</main>`

export const consentPage = () => new Response(PAGE, { headers: { 'content-type': 'text/html; charset=utf-8' } })
