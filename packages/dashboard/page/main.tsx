import { render } from "preact"
import { token, takeTokenFromAddress } from "./data/session.js"
import { followAddress } from "./route.js"
import { followScroll } from "./scroll.js"
import { Shell } from "./Shell.js"
import { followTheme } from "./theme.js"
import { SignIn } from "./views/SignIn.js"

const App = () => {
  const current = token.use()
  return current === undefined ? <SignIn /> : <Shell key={current} />
}

takeTokenFromAddress()
addEventListener("hashchange", takeTokenFromAddress)
followAddress()
followScroll()
followTheme()
render(<App />, document.body.appendChild(document.createElement("div")))
