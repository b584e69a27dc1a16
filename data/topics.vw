4 |text title garlic sauce report soup frost garlic more after after soup
1 |text referee week season striker debt title match title quarter final
2 |text today debt a of title after the prices big in
3 |text more people report flood flour heat
1 |text report goal more final more more big stadium before coach coach
4 |text garlic butter wind debt city says butter
2 |text market today people investors title city bank market flood
2 |text shares people profit market title bank debt profit says final debt
1 |text referee final title says of soup
3 |text says heat week frost soup week quarter clouds frost flood more big
1 |text new new in shares stadium goal big debt new season
1 |text before before today week the city coach sauce
2 |text snow bank debt market quarter investors merger referee
1 |text striker coach referee clouds people a final people season of after
1 |text title people wind coach coach rain stadium report before
3 |text rain market referee pepper pepper match
1 |text stadium more frost more of final before before flour goal shares city
4 |text new big pepper bake merger profit says flood butter oven
3 |text people after flour storm shares after forecast
4 |text striker storm sauce oven people sauce dinner
4 |text today people coast investors recipe investors
4 |text soup sauce soup more people dinner before bake flour more
1 |text coach coach match a coach the in after final goal league more
2 |text rates market the big city prices market says profit after
3 |text wind rain garlic of city more new storm rain clouds
1 |text striker striker league after big striker title soup goal
3 |text today snow snow the more before big investors frost flood the frost
2 |text investors bank rates rates investors profit city heat of shares merger in
1 |text storm final more today stadium in sauce goal today
3 |text new more coast heat forecast after more season coast storm rain after
3 |text pepper report report before more heat wind people flood snow dinner
2 |text shares market a shares coach before a
3 |text clouds coast in final merger match people forecast new
1 |text match striker goal quarter stadium big
4 |text dinner big butter dinner in butter new big sauce a garlic shares
1 |text recipe investors report new final coach says stadium
3 |text flood wind frost week new people before flood says flood stadium
4 |text of storm of oven wind of before
3 |text forecast debt big rain new clouds flood snow before wind
2 |text before week new shares today coast city city before profit merger market
3 |text rain coast frost merger season big the a storm the new garlic
3 |text rain heat rain in says forecast heat
3 |text big rain coast wind in people
2 |text flour merger rain quarter rates more merger quarter prices debt shares
1 |text title more quarter forecast stadium in referee
4 |text title report the of soup butter oven a today
2 |text bank new investors bake soup rates storm in
4 |text a before oven report in recipe city after
1 |text market the of a new season today match before match people
3 |text forecast coast of after coast heat rain more coast forecast more
3 |text the more coast after forecast butter heat after garlic
4 |text the before garlic dinner bake after says season flood butter report
1 |text wind new new match after bake garlic referee after
4 |text striker recipe in sauce soup striker dinner report
1 |text title referee today more before title heat city
2 |text today shares the says report prices frost new city the market
4 |text garlic the after new soup dinner
2 |text profit debt investors says bank debt shares today the the of coach
3 |text coast today says snow heat soup wind the people a city in
3 |text big forecast rain clouds wind city match
2 |text prices city bank profit coach recipe more
3 |text snow frost forecast league week wind city coast storm heat
4 |text flour flour more new week dinner butter
3 |text forecast after heat flood a bake flood
1 |text title big striker sauce goal week goal in today city today
4 |text report bake pepper before oven butter week pepper forecast a
2 |text rates prices a new sauce investors profit profit big before in
1 |text a season referee rates week more people goal
2 |text the recipe coast debt market debt quarter profit in
1 |text in referee people match striker a final before league
3 |text says in rain today rain a people clouds big says goal storm
2 |text merger league bank report snow investors debt shares in new
4 |text new oven heat soup recipe week goal city bake the week recipe
4 |text bank recipe people today big the after bake new
3 |text flood garlic city butter frost in more rain before clouds pepper
2 |text more today market flour investors today today merger quarter more
4 |text says city pepper report recipe big in people garlic before
2 |text more market a goal rates title goal shares merger prices bank today
3 |text before flood wind big forecast heat
1 |text city wind rain more season quarter oven
3 |text the rain snow soup referee a storm forecast
1 |text goal of today week before after before new market after debt
1 |text new final more league today referee stadium before people coach report
4 |text soup a soup bake soup the butter
4 |text recipe bake week soup bake bake a sauce before
1 |text investors match rates season striker in more match match more
1 |text says flour coach match before butter a the people final final
4 |text big in new new after the oven city
2 |text city goal after people oven investors referee investors quarter bank
3 |text more butter says flood frost frost big wind clouds
4 |text debt the before people oven oven oven sauce
3 |text today today bank forecast big flood people new storm before
1 |text snow the after of prices clouds week stadium coach goal
3 |text of frost people profit report today snow snow storm
3 |text coast in new heat clouds people more
1 |text debt big says shares profit city
3 |text report coast people new forecast city
3 |text new snow after today big rain market snow in
4 |text bake oven recipe garlic week snow dinner new a after
1 |text striker striker before title a report title referee
1 |text new title of butter final before referee snow
2 |text investors the season after of report
2 |text rates a more shares rates people week profit investors merger new
4 |text people dinner wind new of season more bake oven
1 |text people match final city new today striker today market after
3 |text new city in a city frost frost says in report new coast
1 |text final in new people striker new of in league a merger match
1 |text city big match goal in prices more report the final season
2 |text today of today market a merger says big
4 |text big quarter storm in soup the more more prices
4 |text new soup week city today butter week referee bank today
4 |text after before people soup butter a week week
2 |text big new rates quarter market frost debt
1 |text report match after people of of in
2 |text more a merger debt after a of people bank merger the
4 |text flour after oven the after before forecast heat bake wind recipe sauce
2 |text debt the bank a says frost market
2 |text bank the profit people of in
1 |text coach flour the more in coach people match new
4 |text dinner flood in butter in people bake
4 |text the a more butter in the
1 |text people flood soup league match heat match goal match before title in
3 |text snow frost coast people soup more oven storm frost today
4 |text dinner pepper the soup rates garlic recipe city pepper report in
2 |text debt profit says prices prices prices today debt says people
3 |text storm clouds wind clouds frost snow coast after forecast clouds the rain
4 |text big wind report big final soup
2 |text of rates in investors sauce quarter of
1 |text investors match oven striker goal before quarter a says final in flood
2 |text coach new big merger investors a the
4 |text people of week butter rates pepper garlic of today more butter dinner
2 |text quarter market the rates merger merger referee profit rates
3 |text before match storm says market bank people debt week more coast people
3 |text more frost new report heat final in big
3 |text coast city coast in of today coach says forecast heat
3 |text says week recipe recipe before city garlic today storm forecast clouds
2 |text before market investors shares shares dinner week today new
4 |text oven soup in pepper today people dinner after sauce
2 |text prices market week says big today in shares debt says
1 |text goal wind striker soup after league city frost
3 |text striker league people of the snow report in
2 |text week profit bank before city after market of new a profit bank
3 |text heat coast coast city flood today oven the more big
3 |text says week wind snow investors snow
2 |text more soup after quarter new a league after shares a coast
2 |text rates bank profit the the rates stadium market merger more
2 |text week week market prices after before
3 |text rain coast new after butter wind
4 |text merger city today big bank goal
4 |text bake report oven week bake prices
1 |text big stadium today season before striker the
2 |text merger market week prices striker new
2 |text more title debt season big in final
3 |text merger says forecast coach forecast of goal today butter
4 |text soup report flour sauce big before
2 |text the striker sauce today in more profit more league frost prices
1 |text the goal today wind coach match match butter
3 |text says market heat final rain before storm in snow
2 |text week rates the the market city forecast report prices
4 |text new dinner referee match bake pepper today
4 |text butter says after people bake soup coast garlic soup the storm of
4 |text of report city a recipe butter rain city soup a a
3 |text week more more flood storm heat after oven season forecast
4 |text sauce today soup report pepper bake garlic more bake in coast after
2 |text in merger forecast investors debt the quarter profit
4 |text people coach report pepper the sauce after flour sauce
2 |text the merger merger of market recipe
4 |text flour rain after recipe before forecast shares flour oven pepper big
4 |text week a says says investors the big bake bake dinner sauce dinner
1 |text referee debt season referee the season
3 |text forecast says the more of city
4 |text of says garlic flour the of flour
1 |text more striker title of referee season the title of new league report
1 |text city quarter final new today goal people
1 |text report final coach match people report forecast city referee in
4 |text coach soup the goal in quarter says soup new bake in
3 |text city says people heat flood wind people match forecast
4 |text match week before garlic butter garlic before before
3 |text in says today rain big a flood says week report heat
1 |text more season the new after new coach
2 |text quarter a says people investors profit season storm
2 |text big rates market investors investors today week week butter title report quarter
4 |text after today before pepper oven in rates striker report
4 |text garlic soup in of sauce sauce butter debt report
4 |text garlic butter of butter season before
2 |text rates before shares market profit final market merger today rates
2 |text flour new new a a profit new before coast striker title of
4 |text recipe flour week new new in recipe new garlic sauce
1 |text week match before season title striker stadium coach rain season
2 |text merger new more merger rates profit
3 |text heat storm the more new of season coast forecast
4 |text butter dinner wind says new recipe a says week in
2 |text report rain market investors bank market
4 |text oven today report recipe before week
2 |text after before new the prices debt prices
1 |text people season soup striker stadium today in after shares a stadium
3 |text rain week frost before heat the investors wind more
3 |text clouds shares investors big quarter of wind sauce wind people rain forecast
3 |text report flood flood heat snow storm frost forecast new of flood market
3 |text more snow of wind storm new today the storm a storm the
1 |text title in people goal stadium referee
1 |text after in big the before title of soup striker people of city
3 |text goal frost butter report city forecast rain heat report frost forecast
4 |text new flood before recipe big bake of more pepper butter
3 |text heat clouds after snow people wind report says snow a new
2 |text storm week prices before week the investors week
4 |text sauce flood sauce rain storm report recipe butter flour dinner people report
2 |text more market people shares coach today shares
3 |text stadium a says of of a
2 |text report bank big rain bank league week pepper in rates before
2 |text soup recipe prices says debt of bake big rates city flour investors
4 |text recipe people stadium dinner after in
4 |text after garlic bank a coach soup
3 |text says flood coast debt flood after more rain
4 |text of pepper new oven forecast sauce garlic
4 |text people soup sauce sauce today pepper today
2 |text quarter investors a bank forecast big merger bank wind market city
1 |text city final says match city before
3 |text stadium dinner prices report after city flood coach
1 |text oven striker frost market new report title people quarter new
4 |text garlic garlic investors sauce today the recipe recipe
2 |text new profit rates big final bank debt report
1 |text city referee league goal striker week says the
4 |text dinner new prices recipe flour butter city after
4 |text oven people in pepper recipe soup butter
1 |text city big a a season final
1 |text today referee today stadium report people more coach today new
1 |text today referee goal before week coach report market referee season a
3 |text rain new heat before says heat
1 |text final final coach oven new bank title
4 |text more soup merger debt recipe big butter pepper more oven garlic
3 |text rain frost the the says the forecast says after
4 |text oven says garlic flour flour bake more debt profit garlic rain
1 |text report coach more the striker of stadium
2 |text market shares new market match quarter
1 |text title the season week final report coach before striker
1 |text title league more league final city final week says people striker frost
1 |text merger a butter final stadium season league match pepper final
3 |text more city after report week coast coast a forecast week frost
2 |text bank prices people says debt garlic market
2 |text people frost debt today report in season
4 |text recipe season market rates final dinner big city
3 |text a match dinner bake new coast forecast city city
3 |text league big snow report profit in after
2 |text quarter profit league people says before profit more shares new
4 |text frost in bake oven dinner people new in soup dinner
2 |text week more market debt more new bank quarter
2 |text merger a soup investors market after butter bank debt before
2 |text shares big today merger before prices of
4 |text before coast season report today sauce city new bake
1 |text striker the stadium says profit goal
4 |text soup sauce title rain title today pepper the oven
4 |text soup pepper today a report a oven
3 |text bake coast the snow a today people report before shares forecast
1 |text the report final coach in after today
1 |text more city new more rain coach
1 |text the league before league new market match stadium the
1 |text says goal goal says before snow referee report final the
3 |text snow people frost says snow snow new rain
1 |text of people in season says goal frost
1 |text stadium league before of match heat striker today a clouds
1 |text title stadium match title goal people a league
4 |text more new oven report recipe sauce today
3 |text rain wind butter of of wind butter frost
2 |text week merger debt rates shares of rates report new rates shares market
4 |text sauce recipe people week garlic the pepper oven coach dinner flour
2 |text profit big big big in in sauce recipe referee report
3 |text in debt season a new after before of people
3 |text more heat people flood week wind heat clouds big snow new more
4 |text prices flour final season report soup
4 |text report sauce garlic today a people sauce in people
2 |text new merger bank more bank investors prices bank market
4 |text week garlic oven big new week pepper sauce
4 |text recipe dinner butter bank people a big
1 |text people today in people coach after final of city
4 |text new recipe pepper says coast bake oven forecast
1 |text new new title after final final more
4 |text new after dinner today soup soup says
1 |text report storm big people recipe match
1 |text after goal new league more in after bake city
2 |text title market pepper report rates bank market says people before prices prices
3 |text city frost snow week shares of
1 |text more coach a a new after stadium match
1 |text bake market people people title before coach striker coach
3 |text after forecast investors heat merger recipe more flood frost
3 |text says city city the before flood
1 |text league coach goal butter coach more season
1 |text referee goal bank of city says coach the final shares forecast snow
3 |text says coast garlic snow of of coast heat coast forecast forecast
3 |text snow today after after storm storm coast heat
3 |text a snow the says coast in soup frost clouds market big
3 |text big rain coast rain snow flood a a report league the week
4 |text butter garlic week flour city of big sauce says
1 |text says more referee flood season final says title week
4 |text report people flour says flour storm week pepper sauce
3 |text heat flood stadium today city butter week merger in wind report
3 |text says bake a after before clouds snow forecast
2 |text investors profit a people today prices merger a big shares
2 |text quarter season of report the week shares big says rates bake prices
4 |text new soup flour report dinner big
4 |text new flood more dinner shares butter garlic city flour more coast
3 |text report league snow forecast heat wind coast referee
2 |text of wind rates quarter garlic market new merger rates
1 |text coach big report season final striker league
4 |text new report the dinner after new storm dinner city recipe investors the
1 |text garlic big season a in in in report coach after
3 |text season coast final rain of week storm
2 |text report clouds city investors debt flour investors week season prices bake big
2 |text profit big new city today rates merger
3 |text flood flood final garlic forecast flood oven big
1 |text match final more striker striker match
1 |text stadium a the more season city
3 |text week forecast a report frost today rain
1 |text flour goal final people title referee says of referee referee
3 |text coach coast forecast flood of in more big of the frost snow
2 |text of big snow after the rates bank
2 |text bank investors today week city bank oven investors today
4 |text bake recipe before pepper says flour coast sauce
4 |text new butter people butter big says in garlic a butter today
4 |text says flour pepper before in flour final today
1 |text season final goal title stadium more
1 |text after stadium new says stadium match goal coach after week match final
3 |text clouds forecast people market forecast garlic city coast today
4 |text a new more the garlic more in the people butter soup
2 |text investors quarter market profit before shares new more
1 |text prices striker referee dinner the season
2 |text before in bank league profit after profit recipe coast
1 |text title debt more stadium report big quarter
3 |text clouds people coast storm frost clouds report of city forecast
2 |text profit week coach of market profit bank big
2 |text says merger quarter butter profit before
1 |text after goal final report the match heat final match big before
4 |text recipe people snow bake garlic pepper pepper dinner
1 |text in before more a new storm
1 |text investors flood striker final in referee season
4 |text new after after butter butter pepper flour
2 |text profit quarter more merger merger after quarter butter
1 |text season week match striker striker striker title final season big
1 |text final stadium goal final final today report season today after big
4 |text season flour before sauce shares big more bake before a garlic
4 |text says in more after city new
2 |text more bank clouds city prices people prices recipe market city quarter rates
3 |text rain after snow report clouds says week wind
3 |text says city the snow heat prices snow people forecast clouds report
4 |text report people after big a rates flour report sauce sauce flour
1 |text match merger in before final match
4 |text big garlic bake bake before bake dinner pepper week city in the
2 |text bank after rates bank rates profit coach shares profit
4 |text before goal week dinner dinner of after title
2 |text bank report today report merger the
1 |text of stadium match the today today referee season rain
3 |text new storm in before city frost in
1 |text final new striker after before big more flour referee match sauce
4 |text more week oven coast after garlic a big bake soup butter
2 |text says new report a after debt merger week
2 |text investors people of after after report says prices a report people
4 |text the butter garlic says recipe dinner butter
1 |text referee before of goal before season report more goal says
3 |text week today frost report a frost more
1 |text striker city flood stadium coach big big goal league
4 |text a soup a says butter flour week more forecast profit a league
2 |text prices soup bank bake new big shares frost debt before of today
3 |text coast oven people city heat forecast before
3 |text the storm forecast the report in
1 |text stadium new of after snow flood more new referee in people
2 |text stadium shares rates more debt quarter
2 |text debt after before more prices new debt shares coach more quarter prices
1 |text flour report after coast goal after butter frost league match
3 |text more after coast heat the today today forecast a storm clouds
4 |text bake big recipe recipe people of bake bake report
2 |text before profit the week prices quarter new prices big of debt before
3 |text more a in rain coast report rain big
4 |text the shares after flour people recipe city investors butter soup big bank
3 |text of snow clouds clouds storm shares final
1 |text stadium oven after more city clouds match after
2 |text before before today merger profit of shares quarter in after
4 |text garlic more of pepper garlic before flour after says
3 |text league more coach more butter clouds match before report snow report of
3 |text new the clouds people week storm flood city
2 |text more city market profit of of market a
4 |text recipe coach butter a the soup
3 |text stadium frost snow report bake heat before
3 |text of after wind of coast clouds rates more
4 |text stadium the sauce today of pepper dinner a city week soup sauce
4 |text city big report of today recipe
2 |text says merger sauce city shares flour shares before
3 |text rain a new city rain stadium after
2 |text city prices a the investors final quarter title shares says week
1 |text title more referee prices coast league referee final week
1 |text season final stadium striker striker new stadium after the big the
3 |text rain frost a flood rain new new week
3 |text wind heat of of of snow of heat
3 |text dinner city snow coast frost before a
4 |text oven the new of butter match recipe oven
1 |text coach stadium season week more after coach
2 |text big before market forecast says says prices big
4 |text people city soup flood today quarter wind sauce big more rain new
2 |text big in recipe week a today more oven
2 |text big shares profit garlic of more more debt
4 |text butter in goal dinner the the after dinner
1 |text a garlic week says the title striker
2 |text coach week quarter coast city market quarter quarter shares today striker more
1 |text profit week frost a today report goal match coach
4 |text bake garlic coach people in before oven after sauce butter
4 |text big league snow a forecast profit soup pepper butter
4 |text today quarter oven big before bake city
2 |text goal bank quarter snow after shares
1 |text bank oven season coach goal goal season referee league goal
2 |text after bank people city snow the people rain
3 |text snow says heat heat today more clouds clouds after
4 |text butter soup report the report rain
4 |text butter garlic week report new of merger
4 |text flood flour garlic pepper bake city week
4 |text report dinner sauce report referee the
1 |text dinner week people coach city week week
3 |text week flood storm match debt today forecast a storm the
1 |text before report new report league goal
4 |text week rain report soup the says after bank forecast bake the big
2 |text big bank heat prices rain more a big shares
1 |text final coach referee coach referee in the in big match
3 |text snow says a wind rain pepper bake week week forecast heat flood
1 |text title after title merger goal league week flour week coach referee goal
2 |text shares quarter report quarter today a market bake report city investors
2 |text profit quarter prices bank people final people dinner
3 |text wind final butter storm storm the forecast today says flood storm
3 |text flood before storm referee wind sauce in
1 |text today striker report season recipe today garlic quarter stadium goal
1 |text week oven says goal city striker season season final
1 |text striker coach report says prices of after
1 |text season referee of after week week final
3 |text sauce a the prices storm before a
1 |text in report season big new the more big final striker league
2 |text investors big new shares people after of in city
3 |text wind big in of new new coast of forecast before people in
1 |text stadium referee a before says final
2 |text in week debt report the in
4 |text the heat bake people rates says more city says recipe week of
4 |text season the more title a people wind merger oven flour striker pepper
4 |text today more sauce people recipe referee in oven clouds says bake pepper
3 |text flour frost clouds report heat city the
3 |text heat the the heat today says
4 |text new of butter people investors after
2 |text city debt merger investors a merger market a the a says
4 |text says dinner before after storm in flour today says flour soup a
4 |text bake oven coast bake week the in rain garlic new
4 |text butter quarter today market soup city recipe big flour today week
3 |text storm storm before a market snow storm
2 |text today of bank match forecast big
3 |text new coast today flood the forecast wind
4 |text new a butter soup says goal goal
3 |text snow more after wind heat report coast
3 |text rain a rain after clouds after a heat
1 |text big city a report today today city bake
4 |text of big big flour bake shares more today new
3 |text snow report coast clouds clouds says of
1 |text a striker final says recipe coach dinner
4 |text of the new bake recipe report week soup a
4 |text bake coast week garlic says says after sauce report before
2 |text after wind more investors of investors before in report profit profit market
4 |text people report week soup new garlic sauce the prices before big oven
1 |text referee league a title stadium stadium week city goal wind
2 |text city before market city bank debt a debt
2 |text week clouds prices people investors report
1 |text people quarter referee of recipe big people report
3 |text forecast before rain before forecast more
1 |text market sauce more stadium report people stadium week city
1 |text merger a the in dinner striker
2 |text people says the city season merger debt prices bank
2 |text today market bank city says title merger before
1 |text striker the new says striker big goal today a season striker goal
4 |text garlic before report says report recipe dinner match new city sauce sauce
4 |text city garlic storm dinner soup title match today before
3 |text in report in before merger people butter says debt flood big
3 |text merger heat today frost more says
3 |text says before the flood butter pepper butter clouds snow
3 |text people city heat forecast in big frost says
3 |text more report frost snow heat says says frost
4 |text report pepper of new pepper soup city
4 |text sauce soup week soup soup says after sauce in
1 |text profit report coach final season people stadium before market
1 |text new people of final stadium referee striker league people debt
1 |text today heat of people frost says
4 |text flour today shares bake new flour bank people recipe of a heat
2 |text of market of the flood title of says
4 |text after frost sauce soup pepper people big flour garlic week
1 |text after referee more match goal match says
2 |text more debt people referee a season bank storm
1 |text goal title title season today goal
3 |text a in heat flood the investors
1 |text striker bank week striker goal referee league referee investors
2 |text in week shares of market new a
1 |text bank a final referee of bake today in more week
3 |text report before flood new before heat
2 |text the today rates after a pepper bank merger the bank
3 |text storm rain clouds more frost snow flood city
4 |text after storm before report recipe recipe more dinner new referee recipe oven
1 |text final flour final more more big the stadium goal a
3 |text goal week wind before wind more
4 |text sauce before in says a in today city says
1 |text after referee the title more of in match report in
4 |text a dinner today pepper butter sauce pepper before
3 |text new clouds forecast snow after city
3 |text a city report before after wind week before soup merger before a
1 |text today oven big merger season big league season stadium season
4 |text flour garlic recipe flour new sauce more people garlic dinner
4 |text in today report a pepper garlic sauce garlic dinner big
1 |text final in investors season stadium today of
1 |text in a final striker match garlic pepper the referee before of
1 |text referee report coach season in coach week people report referee says title
4 |text oven rates dinner sauce week flour
2 |text today final market forecast rates today week report today match
2 |text a a more debt of shares city
3 |text quarter of a snow flood in merger heat new
2 |text of quarter frost quarter rain wind stadium of says a investors
2 |text city says profit a the report debt oven investors
4 |text in butter garlic big after the dinner pepper pepper the
2 |text the prices final more city today rates debt season
4 |text pepper week flour after butter before
2 |text a after report after merger says rates
2 |text market a after debt rates market before a merger new more
1 |text striker coach a new week referee wind title in title today big
3 |text coast wind in wind a people
4 |text says butter pepper people says city dinner people
4 |text a soup pepper a dinner new in soup today big the
4 |text pepper sauce flour garlic oven sauce today report says
2 |text says quarter title a report merger profit
2 |text big rates quarter new today profit
2 |text striker after quarter today of shares today bank
1 |text before final match new in of referee new report in coach
1 |text in city today title after before striker before report report
3 |text flood week the in heat clouds dinner week today after flood
4 |text butter before week new says frost after butter before new stadium
4 |text bake dinner recipe more city sauce a oven sauce people of
3 |text rain rates wind final big clouds a
2 |text city after coach rain shares week prices city investors more bank investors
1 |text coach striker goal referee rain more of
4 |text dinner in says people more of before recipe garlic in after oven
3 |text clouds clouds snow coast frost new coast coast flood coast clouds week
2 |text shares referee prices bank soup of profit rates in after clouds
3 |text more rain rain people the bake flood of butter rain
2 |text rates garlic shares today big week new merger rates
3 |text week of week in garlic storm heat sauce before
3 |text frost of coach storm city today wind storm wind
2 |text prices shares bank before wind profit people in frost quarter today
4 |text report the people in dinner butter
3 |text of city the snow of after rain big
4 |text soup the week report soup people snow bake
1 |text final league in match referee striker report of season soup stadium
1 |text today coach season after big before butter report garlic people
1 |text today season season says flour more goal city coast season striker the
3 |text flood today of wind before after new frost people final
1 |text flood coach referee city more final match today
3 |text season heat rain before the coach wind snow match
1 |text bake title profit coast season today
1 |text recipe a people city of heat a match more match final stadium
3 |text flood report after a clouds final rain big report season
3 |text people wind in more snow snow week bank more rain before
2 |text snow report bank quarter before merger flour merger in big prices
3 |text stadium today match in clouds week forecast prices wind new flood
1 |text big striker striker title league big frost stadium coast
4 |text in the soup today more recipe butter recipe big
4 |text before after storm goal people recipe garlic of new people rates
4 |text city garlic bake in new market prices shares says soup more rain
1 |text people in people match profit striker big more
3 |text clouds clouds goal storm soup frost week people
4 |text week the dinner recipe week bake butter title butter
3 |text today heat coast frost city coast new rain snow
3 |text the today big report frost today
1 |text coach league today coach frost stadium a coach more big
3 |text after week a today rain big referee big
3 |text after week rain big city dinner
1 |text final referee after season in final investors city season stadium city
1 |text more title match city final title a says final
3 |text storm a clouds wind oven frost rain a
1 |text final the referee referee more says big striker
2 |text before more of prices shares debt new investors
4 |text a new season before after says soup people big week
4 |text today a soup garlic the new garlic report soup of dinner oven
4 |text people oven pepper dinner soup recipe rain garlic big
2 |text more prices rates the investors more market quarter
3 |text rain heat storm the storm before clouds flood city the heat
1 |text bake referee final referee says says
4 |text sauce oven soup flour sauce more
4 |text week sauce soup final soup soup butter
2 |text says more more recipe in shares investors rates today
4 |text shares people today of flour the dinner
3 |text debt today report of new week
3 |text rain coast in more clouds city forecast clouds snow of
3 |text wind rates match rain snow a title snow before people big
4 |text profit soup week profit today big
3 |text more people people the in coast
2 |text heat a today season prices investors investors merger soup investors
4 |text garlic more city after bake flour after dinner butter
2 |text in quarter week rates the shares people week people
1 |text final referee city before report stadium people investors week
2 |text more says bank quarter prices garlic big prices garlic
4 |text more in before dinner more investors today garlic pepper big
4 |text flour week a big garlic the people rates flood
4 |text new after recipe rain recipe city people pepper a
3 |text forecast after forecast rain forecast final
