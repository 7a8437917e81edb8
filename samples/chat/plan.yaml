# The sample chat. In each pair, the first case has a planted fault and the second is its healthy twin.
schema_version: 1
serve: site
cases:
  # The page never paints; its twin paints after 2 s.
  - id: white-screen
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=white-screen", click: .account-card}]
  - id: slow-paint
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=slow-paint", click: .account-card}]
  # A card that never comes; one that comes after 1 s.
  - id: no-card
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=no-card", click: .account-card}]
  - id: slow-card
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=slow-card", click: .account-card}]
  # A black screen; a dark theme.
  - id: black-screen
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=black-screen", click: .account-card}]
  - id: dark-theme
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=dark-theme", click: .account-card}]
  # A pop-up 2 s after the paint; the same offer as a banner.
  - id: late-popup
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=late-popup", click: .account-card}]
  - id: late-banner
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=late-banner", click: .account-card}]
  # A mask that no picture shows; the same layer letting taps through.
  - id: transparent-mask
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=transparent-mask", click: .account-card}]
  - id: click-through-layer
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=click-through-layer", click: .account-card}]
  # A native alert; the same notice inside the page.
  - id: native-alert
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=native-alert", click: .account-card}]
  - id: inline-notice
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=inline-notice", click: .account-card}]
  # A script error before the paint; one after it.
  - id: script-error
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=script-error", click: .account-card}]
  - id: harmless-error
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=harmless-error", click: .account-card}]
  # A card whose page is a 404; one whose page exists.
  - id: broken-link
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=broken-link", click: .account-card}]
  - id: same-tab
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=same-tab", click: .account-card}]
  # A card that leads nowhere; one that opens a new tab.
  - id: dead-card
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=dead-card", click: .account-card}]
  - id: new-tab
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=new-tab", click: .account-card}]
  # A network error; an empty state.
  - id: error-page
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=error-page", click: .account-card}]
  - id: empty-state
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=empty-state", click: .account-card}]
  # A page that only asks to log in; a menu that offers to.
  - id: login-wall
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=login-wall", click: .account-card}]
  - id: login-offer
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=login-offer", click: .account-card}]
  # A price shown as undefined; the same page with its price.
  - id: broken-data
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=broken-data", click: .account-card}]
  - id: whole-data
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=whole-data", click: .account-card}]
  # A redirect to the home page; one that only adds to the query.
  - id: sent-home
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=sent-home", click: .account-card}]
  - id: same-page
    turns: [{query: 来一杯拿铁, open: "/chat.html?case=same-page", click: .account-card}]
  # A menu without the drink that the turn expects; one with it.
  - id: missing-words
    turns:
      - query: 有桂花冷萃吗
        open: /order.html?case=missing-words
        expect: {page: /order.html, text: [桂花冷萃]}
  - id: expected-words
    turns:
      - query: 有桂花冷萃吗
        open: /order.html?case=expected-words
        expect: {page: /order.html, text: [桂花冷萃]}
