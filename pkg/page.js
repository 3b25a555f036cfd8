"use strict";(()=>{var ye=globalThis,Se=ye.ShadowRoot&&(ye.ShadyCSS===void 0||ye.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,Ht=Symbol(),Dt=new WeakMap,xe=class{constructor(e,t,i){if(this._$cssResult$=!0,i!==Ht)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=e,this.t=t}get styleSheet(){let e=this.o,t=this.t;if(Se&&e===void 0){let i=t!==void 0&&t.length===1;i&&(e=Dt.get(t)),e===void 0&&((this.o=e=new CSSStyleSheet).replaceSync(this.cssText),i&&Dt.set(t,e))}return e}toString(){return this.cssText}},Ae=n=>new xe(typeof n=="string"?n:n+"",void 0,Ht);var Bt=(n,e)=>{if(Se)n.adoptedStyleSheets=e.map(t=>t instanceof CSSStyleSheet?t:t.styleSheet);else for(let t of e){let i=document.createElement("style"),r=ye.litNonce;r!==void 0&&i.setAttribute("nonce",r),i.textContent=t.cssText,n.appendChild(i)}},at=Se?n=>n:n=>n instanceof CSSStyleSheet?(e=>{let t="";for(let i of e.cssRules)t+=i.cssText;return Ae(t)})(n):n;var{is:Jn,defineProperty:Xn,getOwnPropertyDescriptor:Zn,getOwnPropertyNames:Qn,getOwnPropertySymbols:ei,getPrototypeOf:ti}=Object,Ee=globalThis,zt=Ee.trustedTypes,ni=zt?zt.emptyScript:"",ii=Ee.reactiveElementPolyfillSupport,ce=(n,e)=>n,lt={toAttribute(n,e){switch(e){case Boolean:n=n?ni:null;break;case Object:case Array:n=n==null?n:JSON.stringify(n)}return n},fromAttribute(n,e){let t=n;switch(e){case Boolean:t=n!==null;break;case Number:t=n===null?null:Number(n);break;case Object:case Array:try{t=JSON.parse(n)}catch{t=null}}return t}},Wt=(n,e)=>!Jn(n,e),Ft={attribute:!0,type:String,converter:lt,reflect:!1,useDefault:!1,hasChanged:Wt};Symbol.metadata??=Symbol("metadata"),Ee.litPropertyMetadata??=new WeakMap;var M=class extends HTMLElement{static addInitializer(e){this._$Ei(),(this.l??=[]).push(e)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(e,t=Ft){if(t.state&&(t.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(e)&&((t=Object.create(t)).wrapped=!0),this.elementProperties.set(e,t),!t.noAccessor){let i=Symbol(),r=this.getPropertyDescriptor(e,i,t);r!==void 0&&Xn(this.prototype,e,r)}}static getPropertyDescriptor(e,t,i){let{get:r,set:s}=Zn(this.prototype,e)??{get(){return this[t]},set(o){this[t]=o}};return{get:r,set(o){let l=r?.call(this);s?.call(this,o),this.requestUpdate(e,l,i)},configurable:!0,enumerable:!0}}static getPropertyOptions(e){return this.elementProperties.get(e)??Ft}static _$Ei(){if(this.hasOwnProperty(ce("elementProperties")))return;let e=ti(this);e.finalize(),e.l!==void 0&&(this.l=[...e.l]),this.elementProperties=new Map(e.elementProperties)}static finalize(){if(this.hasOwnProperty(ce("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(ce("properties"))){let t=this.properties,i=[...Qn(t),...ei(t)];for(let r of i)this.createProperty(r,t[r])}let e=this[Symbol.metadata];if(e!==null){let t=litPropertyMetadata.get(e);if(t!==void 0)for(let[i,r]of t)this.elementProperties.set(i,r)}this._$Eh=new Map;for(let[t,i]of this.elementProperties){let r=this._$Eu(t,i);r!==void 0&&this._$Eh.set(r,t)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(e){let t=[];if(Array.isArray(e)){let i=new Set(e.flat(1/0).reverse());for(let r of i)t.unshift(at(r))}else e!==void 0&&t.push(at(e));return t}static _$Eu(e,t){let i=t.attribute;return i===!1?void 0:typeof i=="string"?i:typeof e=="string"?e.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(e=>this.enableUpdating=e),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(e=>e(this))}addController(e){(this._$EO??=new Set).add(e),this.renderRoot!==void 0&&this.isConnected&&e.hostConnected?.()}removeController(e){this._$EO?.delete(e)}_$E_(){let e=new Map,t=this.constructor.elementProperties;for(let i of t.keys())this.hasOwnProperty(i)&&(e.set(i,this[i]),delete this[i]);e.size>0&&(this._$Ep=e)}createRenderRoot(){let e=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return Bt(e,this.constructor.elementStyles),e}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(e=>e.hostConnected?.())}enableUpdating(e){}disconnectedCallback(){this._$EO?.forEach(e=>e.hostDisconnected?.())}attributeChangedCallback(e,t,i){this._$AK(e,i)}_$ET(e,t){let i=this.constructor.elementProperties.get(e),r=this.constructor._$Eu(e,i);if(r!==void 0&&i.reflect===!0){let s=(i.converter?.toAttribute!==void 0?i.converter:lt).toAttribute(t,i.type);this._$Em=e,s==null?this.removeAttribute(r):this.setAttribute(r,s),this._$Em=null}}_$AK(e,t){let i=this.constructor,r=i._$Eh.get(e);if(r!==void 0&&this._$Em!==r){let s=i.getPropertyOptions(r),o=typeof s.converter=="function"?{fromAttribute:s.converter}:s.converter?.fromAttribute!==void 0?s.converter:lt;this._$Em=r;let l=o.fromAttribute(t,s.type);this[r]=l??this._$Ej?.get(r)??l,this._$Em=null}}requestUpdate(e,t,i,r=!1,s){if(e!==void 0){let o=this.constructor;if(r===!1&&(s=this[e]),i??=o.getPropertyOptions(e),!((i.hasChanged??Wt)(s,t)||i.useDefault&&i.reflect&&s===this._$Ej?.get(e)&&!this.hasAttribute(o._$Eu(e,i))))return;this.C(e,t,i)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(e,t,{useDefault:i,reflect:r,wrapped:s},o){i&&!(this._$Ej??=new Map).has(e)&&(this._$Ej.set(e,o??t??this[e]),s!==!0||o!==void 0)||(this._$AL.has(e)||(this.hasUpdated||i||(t=void 0),this._$AL.set(e,t)),r===!0&&this._$Em!==e&&(this._$Eq??=new Set).add(e))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(t){Promise.reject(t)}let e=this.scheduleUpdate();return e!=null&&await e,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[r,s]of this._$Ep)this[r]=s;this._$Ep=void 0}let i=this.constructor.elementProperties;if(i.size>0)for(let[r,s]of i){let{wrapped:o}=s,l=this[r];o!==!0||this._$AL.has(r)||l===void 0||this.C(r,void 0,s,l)}}let e=!1,t=this._$AL;try{e=this.shouldUpdate(t),e?(this.willUpdate(t),this._$EO?.forEach(i=>i.hostUpdate?.()),this.update(t)):this._$EM()}catch(i){throw e=!1,this._$EM(),i}e&&this._$AE(t)}willUpdate(e){}_$AE(e){this._$EO?.forEach(t=>t.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(e)),this.updated(e)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(e){return!0}update(e){this._$Eq&&=this._$Eq.forEach(t=>this._$ET(t,this[t])),this._$EM()}updated(e){}firstUpdated(e){}};M.elementStyles=[],M.shadowRootOptions={mode:"open"},M[ce("elementProperties")]=new Map,M[ce("finalized")]=new Map,ii?.({ReactiveElement:M}),(Ee.reactiveElementVersions??=[]).push("2.1.2");var ct=globalThis,qt=n=>n,ke=ct.trustedTypes,Gt=ke?ke.createPolicy("lit-html",{createHTML:n=>n}):void 0,pt="$lit$",C=`lit$${Math.random().toFixed(9).slice(2)}$`,ut="?"+C,ri=`<${ut}>`,H=document,ue=()=>H.createComment(""),he=n=>n===null||typeof n!="object"&&typeof n!="function",ht=Array.isArray,Qt=n=>ht(n)||typeof n?.[Symbol.iterator]=="function",dt=`[ 	
\f\r]`,pe=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Kt=/-->/g,Yt=/>/g,V=RegExp(`>|${dt}(?:([^\\s"'>=/]+)(${dt}*=${dt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Jt=/'/g,Xt=/"/g,en=/^(?:script|style|textarea|title)$/i,ft=n=>(e,...t)=>({_$litType$:n,strings:e,values:t}),u=ft(1),Oe=ft(2),Ki=ft(3),E=Symbol.for("lit-noChange"),h=Symbol.for("lit-nothing"),Zt=new WeakMap,D=H.createTreeWalker(H,129);function tn(n,e){if(!ht(n)||!n.hasOwnProperty("raw"))throw Error("invalid template strings array");return Gt!==void 0?Gt.createHTML(e):e}var nn=(n,e)=>{let t=n.length-1,i=[],r,s=e===2?"<svg>":e===3?"<math>":"",o=pe;for(let l=0;l<t;l++){let a=n[l],d,p,c=-1,f=0;for(;f<a.length&&(o.lastIndex=f,p=o.exec(a),p!==null);)f=o.lastIndex,o===pe?p[1]==="!--"?o=Kt:p[1]!==void 0?o=Yt:p[2]!==void 0?(en.test(p[2])&&(r=RegExp("</"+p[2],"g")),o=V):p[3]!==void 0&&(o=V):o===V?p[0]===">"?(o=r??pe,c=-1):p[1]===void 0?c=-2:(c=o.lastIndex-p[2].length,d=p[1],o=p[3]===void 0?V:p[3]==='"'?Xt:Jt):o===Xt||o===Jt?o=V:o===Kt||o===Yt?o=pe:(o=V,r=void 0);let m=o===V&&n[l+1].startsWith("/>")?" ":"";s+=o===pe?a+ri:c>=0?(i.push(d),a.slice(0,c)+pt+a.slice(c)+C+m):a+C+(c===-2?l:m)}return[tn(n,s+(n[t]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),i]},fe=class n{constructor({strings:e,_$litType$:t},i){let r;this.parts=[];let s=0,o=0,l=e.length-1,a=this.parts,[d,p]=nn(e,t);if(this.el=n.createElement(d,i),D.currentNode=this.el.content,t===2||t===3){let c=this.el.content.firstChild;c.replaceWith(...c.childNodes)}for(;(r=D.nextNode())!==null&&a.length<l;){if(r.nodeType===1){if(r.hasAttributes())for(let c of r.getAttributeNames())if(c.endsWith(pt)){let f=p[o++],m=r.getAttribute(c).split(C),g=/([.?@])?(.*)/.exec(f);a.push({type:1,index:s,name:g[2],strings:m,ctor:g[1]==="."?Te:g[1]==="?"?Re:g[1]==="@"?Me:z}),r.removeAttribute(c)}else c.startsWith(C)&&(a.push({type:6,index:s}),r.removeAttribute(c));if(en.test(r.tagName)){let c=r.textContent.split(C),f=c.length-1;if(f>0){r.textContent=ke?ke.emptyScript:"";for(let m=0;m<f;m++)r.append(c[m],ue()),D.nextNode(),a.push({type:2,index:++s});r.append(c[f],ue())}}}else if(r.nodeType===8)if(r.data===ut)a.push({type:2,index:s});else{let c=-1;for(;(c=r.data.indexOf(C,c+1))!==-1;)a.push({type:7,index:s}),c+=C.length-1}s++}}static createElement(e,t){let i=H.createElement("template");return i.innerHTML=e,i}};function B(n,e,t=n,i){if(e===E)return e;let r=i!==void 0?t._$Co?.[i]:t._$Cl,s=he(e)?void 0:e._$litDirective$;return r?.constructor!==s&&(r?._$AO?.(!1),s===void 0?r=void 0:(r=new s(n),r._$AT(n,t,i)),i!==void 0?(t._$Co??=[])[i]=r:t._$Cl=r),r!==void 0&&(e=B(n,r._$AS(n,e.values),r,i)),e}var _e=class{constructor(e,t){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=t}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:t},parts:i}=this._$AD,r=(e?.creationScope??H).importNode(t,!0);D.currentNode=r;let s=D.nextNode(),o=0,l=0,a=i[0];for(;a!==void 0;){if(o===a.index){let d;a.type===2?d=new J(s,s.nextSibling,this,e):a.type===1?d=new a.ctor(s,a.name,a.strings,this,e):a.type===6&&(d=new Ce(s,this,e)),this._$AV.push(d),a=i[++l]}o!==a?.index&&(s=D.nextNode(),o++)}return D.currentNode=H,r}p(e){let t=0;for(let i of this._$AV)i!==void 0&&(i.strings!==void 0?(i._$AI(e,i,t),t+=i.strings.length-2):i._$AI(e[t])),t++}},J=class n{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,t,i,r){this.type=2,this._$AH=h,this._$AN=void 0,this._$AA=e,this._$AB=t,this._$AM=i,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,t=this._$AM;return t!==void 0&&e?.nodeType===11&&(e=t.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,t=this){e=B(this,e,t),he(e)?e===h||e==null||e===""?(this._$AH!==h&&this._$AR(),this._$AH=h):e!==this._$AH&&e!==E&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):Qt(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==h&&he(this._$AH)?this._$AA.nextSibling.data=e:this.T(H.createTextNode(e)),this._$AH=e}$(e){let{values:t,_$litType$:i}=e,r=typeof i=="number"?this._$AC(e):(i.el===void 0&&(i.el=fe.createElement(tn(i.h,i.h[0]),this.options)),i);if(this._$AH?._$AD===r)this._$AH.p(t);else{let s=new _e(r,this),o=s.u(this.options);s.p(t),this.T(o),this._$AH=s}}_$AC(e){let t=Zt.get(e.strings);return t===void 0&&Zt.set(e.strings,t=new fe(e)),t}k(e){ht(this._$AH)||(this._$AH=[],this._$AR());let t=this._$AH,i,r=0;for(let s of e)r===t.length?t.push(i=new n(this.O(ue()),this.O(ue()),this,this.options)):i=t[r],i._$AI(s),r++;r<t.length&&(this._$AR(i&&i._$AB.nextSibling,r),t.length=r)}_$AR(e=this._$AA.nextSibling,t){for(this._$AP?.(!1,!0,t);e!==this._$AB;){let i=qt(e).nextSibling;qt(e).remove(),e=i}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},z=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,t,i,r,s){this.type=1,this._$AH=h,this._$AN=void 0,this.element=e,this.name=t,this._$AM=r,this.options=s,i.length>2||i[0]!==""||i[1]!==""?(this._$AH=Array(i.length-1).fill(new String),this.strings=i):this._$AH=h}_$AI(e,t=this,i,r){let s=this.strings,o=!1;if(s===void 0)e=B(this,e,t,0),o=!he(e)||e!==this._$AH&&e!==E,o&&(this._$AH=e);else{let l=e,a,d;for(e=s[0],a=0;a<s.length-1;a++)d=B(this,l[i+a],t,a),d===E&&(d=this._$AH[a]),o||=!he(d)||d!==this._$AH[a],d===h?e=h:e!==h&&(e+=(d??"")+s[a+1]),this._$AH[a]=d}o&&!r&&this.j(e)}j(e){e===h?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},Te=class extends z{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===h?void 0:e}},Re=class extends z{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==h)}},Me=class extends z{constructor(e,t,i,r,s){super(e,t,i,r,s),this.type=5}_$AI(e,t=this){if((e=B(this,e,t,0)??h)===E)return;let i=this._$AH,r=e===h&&i!==h||e.capture!==i.capture||e.once!==i.once||e.passive!==i.passive,s=e!==h&&(i===h||r);r&&this.element.removeEventListener(this.name,this,i),s&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},Ce=class{constructor(e,t,i){this.element=e,this.type=6,this._$AN=void 0,this._$AM=t,this.options=i}get _$AU(){return this._$AM._$AU}_$AI(e){B(this,e)}},rn={M:pt,P:C,A:ut,C:1,L:nn,R:_e,D:Qt,V:B,I:J,H:z,N:Re,U:Me,B:Te,F:Ce},si=ct.litHtmlPolyfillSupport;si?.(fe,J),(ct.litHtmlVersions??=[]).push("3.3.3");var sn=(n,e,t)=>{let i=t?.renderBefore??e,r=i._$litPart$;if(r===void 0){let s=t?.renderBefore??null;i._$litPart$=r=new J(e.insertBefore(ue(),s),s,void 0,t??{})}return r._$AI(n),r};var mt=globalThis,R=class extends M{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let e=super.createRenderRoot();return this.renderOptions.renderBefore??=e.firstChild,e}update(e){let t=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(e),this._$Do=sn(t,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return E}};R._$litElement$=!0,R.finalized=!0,mt.litElementHydrateSupport?.({LitElement:R});var oi=mt.litElementPolyfillSupport;oi?.({LitElement:R});(mt.litElementVersions??=[]).push("4.2.2");var Pe=class{refuses=!1;#e;constructor(e){this.#e=e}get(e){return this.#t(t=>t.getItem(e))??void 0}keys(e){return(this.#t(t=>Object.keys(t))??[]).filter(t=>t.startsWith(e))}set(e,t){return this.refuses=!this.#t(i=>(i.setItem(e,t),!0)),!this.refuses}remove(e){this.#t(t=>t.removeItem(e))}#t(e){try{return e(this.#e())}catch{return}}},$=new Pe(()=>localStorage),Ne=new Pe(()=>sessionStorage);var ai=400,gt="stonegauge.unwritten-address",Ue=class{#e;#t;constructor(){let[e]=performance.getEntriesByType("navigation");e?.type==="reload"&&(this.#e=Ne.get(gt)),this.#n(),addEventListener("hashchange",()=>this.#i()),addEventListener("click",()=>this.#n(),{capture:!0})}replace(e){this.#e=e,this.#t===void 0?this.#n():Ne.set(gt,e)}push(e){this.#n(),location.hash=e}#n(){clearTimeout(this.#t),this.#t=void 0,this.#e!==void 0&&(history.replaceState(null,"",this.#e),this.#t=window.setTimeout(()=>this.#n(),ai)),this.#i()}#i(){this.#e=void 0,Ne.remove(gt)}};var F=[{id:"calculator",label:"Calculator",hint:"One sample, as you type",inLab:!1},{id:"how",label:"How it works",hint:"The steps behind the answer",inLab:!0},{id:"samples",label:"Samples",hint:"Kept on this device, side by side",inLab:!1},{id:"files",label:"Files",hint:"A whole laboratory sheet at once",inLab:!0},{id:"train",label:"Train",hint:"A model from your own results",inLab:!0},{id:"embed",label:"Embed",hint:"A calculator on your site",inLab:!1}];var W={view:"calculator",model:"bohme",values:{},limit:"",units:"metric",sample:""},on=["limit","units","sample"],Le="input.",li=n=>on.includes(n)||n.startsWith(Le);function Ie(n){let[e="",...t]=n.replace(/^#/,"").split("?"),i=e.split("/").filter(Boolean),r=F.find(({id:l})=>l===i[0]),s=new URLSearchParams(t.join("?")),o=[...s].filter(([l])=>!on.includes(l));return{view:r?.id??"calculator",model:i[r?1:0]??W.model,values:Object.fromEntries(o.map(([l,a])=>[l.startsWith(Le)?l.slice(Le.length):l,a])),limit:s.get("limit")??"",units:s.get("units")==="us"?"us":"metric",sample:s.get("sample")??""}}function me({view:n,model:e,values:t,limit:i,units:r,sample:s}){let o=Object.entries(t).map(([a,d])=>[li(a)?Le+a:a,d]);o.push(["limit",i],["units",r==="us"?r:""],["sample",s]);let l=new URLSearchParams(o.filter(([,a])=>a!=="")).toString();return`#${n==="calculator"?"":`${n}/`}${e}${l&&`?${l}`}`}var an="stonegauge.draft.1.",ln="stonegauge.last-model",je=class{#e=new Map;find(e){let t=$.get(an+e);return this.#e.get(e)??(t===void 0?void 0:Ie(t))}latest(){return this.find($.get(ln)??"")}save(e){let t={...e,view:"calculator"};this.#e.set(e.model,t),$.set(ln,e.model),$.set(an+e.model,me(t))}};function q(n,e,t){let i=URL.createObjectURL(new Blob([e],{type:t}));Object.assign(document.createElement("a"),{href:i,download:n}).click(),setTimeout(()=>URL.revokeObjectURL(i),6e4)}function X(n){return(n.toLowerCase().match(/[\p{L}\p{N}]+/gu)??["stonegauge"]).slice(0,8).join("-")}var vt=new Map;function Ve(n){let e=`pkg/${n}?build=e7606657`,t=(r,s)=>{let o=n.endsWith(".css")?Object.assign(document.createElement("link"),{rel:"stylesheet",href:e}):Object.assign(document.createElement("script"),{src:e});o.addEventListener("load",r),o.addEventListener("error",()=>{vt.delete(n),o.remove(),s(new Error("This part of Stonegauge could not be loaded. Reload the page and try again."))}),document.head.append(o)},i=vt.get(n)??new Promise(t);return vt.set(n,i),i}function dn(){return Promise.all([Ve("lab.css"),Ve("lab.js")])}var O=()=>document.documentElement.hasAttribute("data-standalone"),cn=()=>document.getElementById("own-model")?.textContent;function bt(n,e){let t=n.trim().replaceAll("<","\\u003c");return`<script type="application/json"${e?` id="${e}"`:""}>${t}<\/script>`}async function di(n){await Ve("standalone.js");let e=n===void 0?"":bt(n,"own-model");return stonegaugeStandalone.replace("<sg-app>",t=>e+t)}async function pn({label:n,file:e}={}){let t=e===void 0?"stonegauge-0.1.0":X(n??"");q(`${t}.html`,await di(e),"text/html")}var ci=3600*1e3,wt=class extends EventTarget{worksOffline=!1;hasUpdate=!1;install;#e;async start(){if(O()||!location.protocol.startsWith("http")||!isSecureContext)return;let e={rel:"manifest",href:"pkg/manifest.json"};document.head.append(Object.assign(document.createElement("link"),e)),addEventListener("beforeinstallprompt",t=>this.#n(t));try{this.#t(await navigator.serviceWorker.register("sw.js",{updateViaCache:"none"}))}catch{}}update(){let e=this.#e?.waiting;if(!e)return location.reload();navigator.serviceWorker.addEventListener("controllerchange",()=>location.reload()),e.postMessage("take over")}#t(e){this.#e=e;let t=e.active,i=()=>{let{active:s,installing:o,waiting:l}=e;o?.addEventListener("statechange",i),t??=s,this.worksOffline=s!==null,this.hasUpdate=s!==null&&(l!==null||s!==t),this.dispatchEvent(new Event("change"))};e.addEventListener("updatefound",i),navigator.serviceWorker.addEventListener("controllerchange",i),i();let r=()=>{e.update().catch(()=>{})};r(),addEventListener("online",r),document.addEventListener("visibilitychange",()=>document.hidden||r()),setInterval(r,ci)}#n(e){e.preventDefault(),this.install=()=>{e.prompt(),this.install=void 0,this.dispatchEvent(new Event("change"))},this.dispatchEvent(new Event("change"))}},G=new wt;var $t=F.filter(({id:n,inLab:e})=>!O()||!(e||n==="embed"));function un(n){let e=F.find(({id:r})=>r===n.route.view),t=({id:r,label:s,hint:o})=>u`<a href=${n.href({view:r})} aria-current=${r===e?.id?"page":h}
      >${s}<small>${o}</small></a
    >`,i=r=>{r.currentTarget.togglePopover(!1)};return u`<header class="top">
    <h1><span class="mark"></span>Stonegauge</h1>
    <button class="menu" popovertarget="views"><span class="unseen">Menu: </span>${e?.label}</button>
    <nav id="views" class="views" aria-label="Views" popover @click=${i}>${$t.map(t)}</nav>
  </header>`}var ge=class extends R{createRenderRoot(){return this}},_=class extends ge{static properties={app:{attribute:!1}}};var hn=new Map([["bohme","Abrasion"],["psv","Polishing"],["soundness","Soundness"]]),yt="stonegauge.model.",De=`${yt}1.`,pi=40<<20,He=class extends EventTarget{#e;#t=new Map;#n=new Map;#i=[];constructor(e){super(),this.#e=e,this.#r(),addEventListener("storage",({key:t})=>(t?.startsWith(yt)??!0)&&this.#r())}get unusable(){return this.#i}list(){return[...[...hn.keys()].flatMap(t=>this.find(t)??[]),...new Map([...this.#n,...this.#t]).values()]}find(e){if(!this.#e.ids.includes(e))return this.#s(e);let t=this.#e.model(e);return{key:e,label:hn.get(e)??t.description.title,model:t}}isKept(e){return this.#n.has(e)}add(e){let t=this.#o(e);return this.#t.set(t.key,t),this.dispatchEvent(new Event("change")),t}keep(e){let t=this.#o(e),i=De+t.key;this.#t.set(t.key,t);let r=this.isKept(t.key)||$.set(i,`${Date.now()}
${e}`);return this.#r(),r&&this.#t.delete(t.key),t}async keepFile(e){return this.keep(await e.slice(0,pi).text())}remove(e){this.#t.delete(e),this.discard(De+e)}discard(e){$.remove(e),this.#r()}#s(e){return this.#n.get(e)??this.#t.get(e)}#o(e){let t=this.#e.open(e),i=`own-${t.description.version}`;return this.#s(i)??{key:i,label:t.description.title,model:t,file:e}}#r(){let e=[];this.#i=[];for(let t of $.keys(yt))try{if(!t.startsWith(De))throw new Error("it was kept by a newer Stonegauge");let i=$.get(t)??"",r=this.#s(t.slice(De.length));e.push({time:parseInt(i),shelved:r??this.#o(i.slice(i.indexOf(`
`)+1))})}catch(i){this.#i.push({record:t,cause:i.message})}e.sort((t,i)=>t.time-i.time),this.#n=new Map(e.map(({shelved:t})=>[t.key,t])),this.dispatchEvent(new Event("change"))}};var ui="Stonegauge needs WebAssembly with SIMD. This browser lacks it, or a setting or the site's policy forbids it.",hi=u`<p class="message update">
  A new version of Stonegauge is ready. <button @click=${()=>G.update()}>Update</button>
</p>`,Be=class extends ge{#e;#t=W;#n=W;#i="";#s=new Ue;#o=new je;#r=new Map;constructor(){super(),G.addEventListener("change",()=>this.requestUpdate()),G.start(),Stonegauge.load().then(e=>this.#l(e),()=>this.#c(ui))}render(){let e=this.#d(),t=this.#i?u`<p class="message error" role="alert">${this.#i}</p>`:h;if(!e)return t;for(let[i,r]of this.#r)r.hidden=i!==e.route.view,r.hidden||(r.app=e);return u`${un(e)}
      <div aria-live="polite">${G.hasUpdate?hi:h}</div>
      <main>${t}${[...this.#r.values()]}</main>
      <sg-footer .app=${e}></sg-footer>`}#l(e){let t=new He(e);this.#e={gauge:e,shelf:t},t.addEventListener("change",()=>this.requestUpdate());let i=this.#o.latest();i&&t.find(i.model)&&(this.#n=i);let r=cn(),s="";try{r&&(this.#n=this.#a({model:t.add(r).key}))}catch(o){s=`The model in this file cannot be opened: ${o.message}.`}addEventListener("hashchange",()=>this.#u()),this.#u(),s&&this.#c(s)}#d(){let e=r=>me(this.#a(r)),t=r=>this.#s.push(e(r)),i=r=>{this.#p(this.#a(r)),this.#s.replace(me(this.#t))};return this.#e&&{...this.#e,route:this.#t,href:e,go:t,keep:i}}#a(e){let{model:t=this.#t.model}=e,i=this.#o.find(t)??{...W,model:t,units:this.#t.units},{values:r=i.values}=e,s=JSON.stringify(r)===JSON.stringify(i.values)?i.sample:"";return{...i,view:this.#t.view,sample:s,...e}}#p(e){this.#t=e,this.#o.save(e),this.requestUpdate()}#u(){this.#i="";let e=location.hash?Ie(location.hash):this.#n,t=$t.find(({id:i})=>i===e.view);e.view!==this.#t.view&&scrollTo(0,0),this.#p({...e,view:t?.id??W.view}),document.title=t&&t.id!==W.view?`${t.label} \xB7 Stonegauge`:"Stonegauge",this.#h(this.#t.view).catch(i=>this.#c(i.message))}async#h(e){F.some(t=>t.id===e&&t.inLab)&&await dn(),!(this.#r.has(e)||e!==this.#t.view)&&(this.#r.set(e,document.createElement(`sg-${e}-view`)),this.requestUpdate())}#c(e){this.#i=e,this.requestUpdate()}};var P={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},Z=n=>(...e)=>({_$litDirective$:n,values:e}),N=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,t,i){this._$Ct=e,this._$AM=t,this._$Ci=i}_$AS(e,t){return this.update(e,t)}update(e,t){return this.render(...t)}};var{I:fi}=rn,fn=n=>n;var gn=n=>n.strings===void 0,mn=()=>document.createComment(""),Q=(n,e,t)=>{let i=n._$AA.parentNode,r=e===void 0?n._$AB:e._$AA;if(t===void 0){let s=i.insertBefore(mn(),r),o=i.insertBefore(mn(),r);t=new fi(s,o,n,n.options)}else{let s=t._$AB.nextSibling,o=t._$AM,l=o!==n;if(l){let a;t._$AQ?.(n),t._$AM=n,t._$AP!==void 0&&(a=n._$AU)!==o._$AU&&t._$AP(a)}if(s!==r||l){let a=t._$AA;for(;a!==s;){let d=fn(a).nextSibling;fn(i).insertBefore(a,r),a=d}}}return t},U=(n,e,t=n)=>(n._$AI(e,t),n),mi={},ee=(n,e=mi)=>n._$AH=e,vn=n=>n._$AH,ze=n=>{n._$AR(),n._$AA.remove()};var Fe=Z(class extends N{constructor(){super(...arguments),this.key=h}render(n,e){return this.key=n,e}update(n,[e,t]){return e!==this.key&&(ee(n),this.key=e),t}});async function We(n){try{return await navigator.clipboard.writeText(n),!0}catch{return!1}}function qe(n){let e=i=>n.route.model===i||n.route.model.startsWith(`${i}-`),t=({key:i,label:r})=>u`<a href=${n.href({model:i})} aria-current=${e(i)?"true":h}>${r}</a>`;return u`<nav class="tabs" aria-label="Calculators">${n.shelf.list().map(t)}</nav>`}var Ge=u`<p class="message error" role="alert">
  This link is for a model that is not on this device. Choose a calculator above, or open the model's file.
</p>`;var Ke=class extends _{#e="";render(){let e=this.app.shelf.find(this.app.route.model);return u`${qe(this.app)}${e?Fe(e.key,this.#t(e)):Ge}`}#t({model:e}){let{values:t,limit:i,units:r}=this.app.route,s=e.description.evidence==="illustrative"&&!O();return u`<stone-gauge
        .model=${e}
        .values=${t}
        .limit=${i}
        .units=${r}
        @result=${this.#i}
      >
        ${s?u`<a slot="evidence" href=${this.app.href({view:"train"})}>Add your own results</a>`:h}
      </stone-gauge>
      <sg-keep-form .app=${this.app}></sg-keep-form>
      <div class="actions">
        <button @click=${()=>print()}>Print record</button>
        <button @click=${this.#s}>Copy link</button>
        <span class="muted" role="status">${this.#e}</span>
        ${this.#n()}
      </div>
      <sg-record .app=${this.app}></sg-record>`}#n(){let{gauge:e,route:t,shelf:i}=this.app,r=e.ids.filter(l=>l.split("-")[0]===t.model.split("-")[0]);if(r.length<2)return h;let s=l=>{let a=l.target.value,d=i.find(a)?.model.description.inputs.map(({name:c})=>c)??[],p=Object.fromEntries(Object.entries(t.values).filter(([c])=>d.includes(c)));this.app.go(a===r[0]?{model:a}:{...t,model:a,values:p})},o=l=>l===r[0]?"Consensus (recommended)":`Network ${l.split("-")[1]?.toUpperCase()??""} alone`;return u`<select class="end" aria-label="Equations used" @change=${s}>
      ${r.map(l=>u`<option value=${l} .selected=${l===t.model}>${o(l)}</option>`)}
    </select>`}#i=e=>{let{values:t,limit:i,units:r}=e.target;this.#e="";let o=Object.keys(t).length===0&&Object.keys(this.app.route.values).length>0?"":this.app.route.sample;this.app.keep({values:t,limit:i??"",units:r??"metric",sample:o})};#s=async()=>{this.#e=await We(new URL(this.app.href({}),location.href).href)?"Copied. The link restores these values.":"Copy the link from the address bar. It holds these values.",this.requestUpdate()}};var L=Z(class extends N{constructor(n){if(super(n),n.type!==P.PROPERTY&&n.type!==P.ATTRIBUTE&&n.type!==P.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!gn(n))throw Error("`live` bindings can only contain a single expression")}render(n){return n}update(n,[e]){if(e===E||e===h)return e;let t=n.element,i=n.name;if(n.type===P.PROPERTY){if(e===t[i])return E}else if(n.type===P.BOOLEAN_ATTRIBUTE){if(!!e===t.hasAttribute(i))return E}else if(n.type===P.ATTRIBUTE&&t.getAttribute(i)===e+"")return E;return ee(n),e}});function bn(n){let e=Object.entries(n).filter(([,t])=>t.trim()!=="");return e.flat().some(t=>/[;={]/.test(t))?JSON.stringify(Object.fromEntries(e)):e.map(t=>t.join("=")).join(";")}function te(n,e){let t=Math.abs(n).toFixed(e);return n<0&&Number(t)!==0?`\u2212${t}`:t}function wn(n,e){let t=te(n,e);return Number(t)>0?`+${t}`:t}function $n(n){return n.split(".")[1]?.length??0}function I(n){return`${(100*n).toFixed(2)}%`}function Ye(n){return n.replace(/\d/g,e=>"\u2080\u2081\u2082\u2083\u2084\u2085\u2086\u2087\u2088\u2089".charAt(Number(e)))}function xt(n,e,t){return n[e][n.inputs.indexOf(t)]??{unit:"",validRange:""}}function yn(n,e){let t=r=>xt(n,e,r).unit,i=n.inputs.filter(r=>t(r)!==(r.unit??""));return Object.fromEntries(i.map(r=>[r.name,t(r)]))}function St(n,e){return Object.hasOwn(n,e)?n[e]??"":""}function ne({oxides:n},{label:e,group:t}){return n&&!t?Ye(e):e}function ie({inputs:n},{name:e}){let t=n.find(i=>i.name===e);return t&&Number(t.value.toPrecision(6))}function re(n,e,t){let i=St(e.values,t.name).trim();return/^[-<\d.,\s]*\d$/.test(i)?`${i} ${xt(n,e.units,t).unit}`.trim():i}function j({inputs:n},e){return n.filter(({name:t})=>e.some(({values:i})=>St(i,t).trim()!==""))}function se(n,e){return e?`${n} (${e})`:n}var Je=n=>`"${n.replaceAll("&","&amp;").replaceAll('"',"&quot;").replaceAll("<","&lt;")}"`,xn=(n,e)=>n.trim().replace(/(?<=[^/])$/,"/")+e;function Sn({folder:n,attributes:e,inline:t}){let i=e.map(([s,o])=>o===!0?` ${s}`:` ${s}=${Je(o)}`),r=t===void 0?"":`
${bt(t)}
`;return`<script src=${Je(xn(n,"widget.js"))}><\/script>
<stone-gauge${i.join("")}>${r}</stone-gauge>`}function An({folder:n,title:e,attributes:t}){let i=l=>encodeURIComponent(l).replace(/%3[BD]/g,decodeURIComponent),r=t.map(([l,a])=>a===!0?l:`${l}=${i(a)}`),s=`${xn(n,"embed.html")}#${r.join("&")}`,o=t.some(([l])=>l==="compact")?"620":"820";return`<iframe src=${Je(s)} title=${Je(e)} width="100%" height="${o}" frameborder="0"></iframe>`}var gi=location.protocol.startsWith("http"),vi=n=>n.target.value,En=({label:n})=>`${X(n)}.json`;function At(n,e,t){return u`<label
    ><input type="checkbox" .checked=${L(e)} @change=${()=>t(!e)} />${n}</label
  >`}var Xe=class extends _{#e={method:"script",theme:"auto",compact:!1,inline:!1,folder:gi?new URL("pkg/",location.href).href:"pkg/",locked:[]};#t;render(){let e=this.app.shelf.find(this.app.route.model);return u`${qe(this.app)}${e?Fe(e.key,this.#n(e)):Ge}`}#n(e){let{values:t,limit:i,units:r}=this.app.route,{theme:s,compact:o}=this.#e,l=a=>{let{values:d,limit:p,units:c}=a.target;this.app.keep({values:d,limit:p??"",units:c??"metric"})};return u`<div class="builder">
      <section class="panel">
        <div>
          <h2>Embed this calculator</h2>
          <p class="muted">Visitors start with whatever you enter in the preview.</p>
        </div>
        ${this.#i(e)} ${this.#s(e)}
      </section>
      <section class="preview" aria-label="Preview">
        <p class="muted" aria-hidden="true">Preview</p>
        <stone-gauge
          .model=${e.model}
          .values=${t}
          .limit=${i}
          .units=${r}
          .locked=${this.#l(e)}
          .theme=${s}
          .compact=${o}
          @result=${l}
        ></stone-gauge>
      </section>
    </div>`}#i(e){let{compact:t,folder:i,locked:r}=this.#e,s=(a,d,p)=>u`<label
        ><input
          type="radio"
          name="embed-${a}"
          .checked=${L(this.#e[a]===d)}
          @change=${()=>this.#a({[a]:d})}
        />${p}</label
      >`,o=([a,d])=>At(d,r.includes(a),p=>this.#a({locked:p?[...r,a]:r.filter(c=>c!==a)})),l=this.#r(e);return u`<fieldset>
        <legend>Your site allows</legend>
        ${s("method","script","Scripts")}${s("method","iframe","Only iframes")}
      </fieldset>
      <fieldset>
        <legend>Look</legend>
        ${s("theme","auto","Automatic")}${s("theme","light","Light")}${s("theme","dark","Dark")}
        ${At("Compact, with less explanation",t,a=>this.#a({compact:a}))}
      </fieldset>
      <fieldset>
        <legend>Visitors cannot change</legend>
        ${l.length>0?l.map(o):u`<p class="muted">Enter a value in the preview to lock it.</p>`}
      </fieldset>
      <div class="entry">
        <label for="embed-folder">Address of the pkg folder</label>
        <input
          id="embed-folder"
          spellcheck="false"
          autocapitalize="off"
          aria-describedby="embed-folder-hint"
          .value=${L(i)}
          @input=${a=>this.#a({folder:vi(a)})}
        />
        <small id="embed-folder-hint"
          >Copy Stonegauge's pkg folder to any static host. It needs no server code, and sets no
          cookie.</small
        >
      </div>`}#s(e){let t=this.#d(e),i=this.#e.method==="script"?Sn(t):An(t),r=async()=>{this.querySelector("textarea")?.select(),this.#t={snippet:i,message:await We(i)?"Copied.":"It is selected: copy it from there."},this.requestUpdate()};return u`${this.#o(e,t)}
      <div class="entry">
        <label for="embed-snippet">Snippet</label>
        <textarea id="embed-snippet" readonly rows="6" spellcheck="false" .value=${i}></textarea>
      </div>
      <div class="actions">
        <button class="primary" @click=${r}>Copy snippet</button>
        <span class="muted" role="status"
          >${this.#t?.snippet===i?this.#t.message:h}</span
        >
      </div>`}#o(e,{inline:t}){let{file:i}=e;if(i===void 0)return h;let r=this.#e.method==="script",s=En(e);return u`<fieldset>
      <legend>Your model</legend>
      ${r?At("Put it in the snippet",t!==void 0,o=>this.#a({inline:o})):h}
      ${t===void 0?u`<div class="actions">
              <button @click=${()=>q(s,i,"application/json")}>Download ${s}</button>
              <span class="muted">Put it ${r?"beside your page":"in the pkg folder"}.</span>
            </div>`:h}
      <p class="message caution">Visitors can read and copy the model file.</p>
    </fieldset>`}#r({model:{description:e}}){let{route:t}=this.app,i=j(e,[t]).map(r=>[r.name,ne(e,r)]);return t.limit.trim()?[...i,["limit","Limit"]]:i}#l(e){let t=this.#r(e).map(([i])=>i).filter(i=>this.#e.locked.includes(i));return t.join(";")+(t.length===1&&/[\s,]/.test(t.join())?";":"")}#d(e){let{values:t,limit:i,units:r}=this.app.route,{method:s,theme:o,compact:l,folder:a}=this.#e,d=this.#e.inline&&s==="script"?e.file:void 0,p=e.file!==void 0,c=[["model",p?"":e.key],["src",p&&d===void 0?En(e):""],["values",bn(t)],["limit",i.trim()],["locked",this.#l(e)],["units",r==="us"?r:""],["theme",o==="auto"?"":o],["compact",l||""]],f=`${e.model.description.title} calculator`;return{folder:a,title:f,inline:d,attributes:c.filter(([,m])=>m!=="")}}#a(e){this.#e={...this.#e,...e},this.requestUpdate()}};var Et="0.1.0, build e7606657",Ze=class extends _{#e="";render(){let{install:e,worksOffline:t}=G,i=O()?" \xB7 Offline copy":t?" \xB7 Ready to work offline":"";return u`<footer class="bottom">
      <div>
        <p>
          Stonegauge screens; the laboratory test decides. Everything is computed on this device, and nothing
          is sent.
        </p>
        <p class="version">Version ${Et}${i}</p>
      </div>
      <div class="actions">
        ${e?u`<button @click=${e}>Install as an app</button>`:h}
        ${O()?h:u`<button @click=${this.#t}>Download for offline use</button>`}
      </div>
      <p aria-live="polite">${this.#e}</p>
    </footer>`}#t=async()=>{let e=this.app.shelf.find(this.app.route.model),t=e?.file===void 0?"the calculators":`the calculators and \u201C${e.label}\u201D`;try{await pn(e),this.#e=`One file holds ${t}. Open it in any browser, or mail it on.`}catch(i){this.#e=i.message}this.requestUpdate()}};var kn=`:root,.gauge{--paper: var(--stonegauge-background, light-dark(#fff, #191d21));--ink: var(--stonegauge-text, light-dark(#171c20, #e9ecee));--accent: var(--stonegauge-accent, light-dark(#0b5a73, #74c7e0));--raises: var(--stonegauge-raises, light-dark(#b4500f, #f0a468));--lowers: var(--stonegauge-lowers, light-dark(#1f66a8, #7ab4ec));--sans: -apple-system, "Segoe UI", Roboto, Inter, system-ui, sans-serif;--radius: var(--stonegauge-radius, 8px);--muted: color-mix(in srgb, var(--ink) 72%, var(--paper));--edge: color-mix(in srgb, var(--ink) 50%, var(--paper));--rule: color-mix(in srgb, var(--ink) 14%, var(--paper));--wash: color-mix(in srgb, var(--ink) 4%, var(--paper));--tint: color-mix(in srgb, var(--accent) 12%, var(--paper));--danger: light-dark(#b01c1c, #ff9d94);--caution: light-dark(#7a4e00, #f2c35c);color:var(--ink);color-scheme:light dark;font-family:var(--stonegauge-font, var(--sans));line-height:1.4}*,:before,:after{box-sizing:border-box}h1,h2,h3,p,ul,dl,dd,figure{margin:0}:focus-visible{outline:2px solid var(--accent);outline-offset:1px}button,input,select,textarea{border:1px solid var(--edge);border-radius:calc(var(--radius) * .75);background:var(--paper);color:inherit;font:inherit}button{min-height:36px;padding:0 12px;cursor:pointer}button:hover:enabled{background:var(--tint)}button:disabled{opacity:.55;cursor:default}button[aria-pressed=true]{border-color:var(--accent);background:var(--tint);font-weight:600}select{min-height:36px;max-width:100%;padding:0 6px}summary{padding:10px 0;font-weight:600;cursor:pointer}table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}th,td{padding:4px 0;font-weight:inherit;text-align:left}:is(th,td)+:is(th,td){padding-left:12px}thead th,small,.muted{color:var(--muted);font-size:13px}.number{text-align:right;white-space:nowrap}.unseen{position:absolute;overflow:hidden;width:1px;height:1px;clip-path:inset(50%);white-space:nowrap}.grade{display:inline-block;padding:1px 9px;border:1px solid currentcolor;border-radius:99px;background:light-dark(#e7f1f6,#14323d);color:light-dark(#0b4a60,#b4e3f2);font:600 12px/18px var(--sans);text-indent:0;text-transform:capitalize;visibility:visible;white-space:nowrap;-webkit-text-fill-color:currentcolor}.grade.illustrative{border-style:dashed;background:light-dark(#fff3d6,#3d2f0c);color:light-dark(#6a4300,#f7d584)}.grade:is(.measured,.calibrated){background:light-dark(#e4f4e7,#15351e);color:light-dark(#17562a,#b2e8c0)}form{display:grid;grid-template-columns:minmax(0,1fr);gap:10px;align-content:start}.tools{display:flex;gap:8px;font-size:14px}.tools select:first-child{flex:1;min-width:0}.fields{display:grid;gap:8px}.field{display:grid;grid-template-columns:minmax(0,1fr) 148px;gap:2px 10px;align-items:center;align-content:start}.field label{font-weight:550}.field small{display:block;font-size:12px;line-height:1.25}.field>.note,.field>.picks{grid-column:1 / -1}.box{display:flex;align-items:center;height:42px;border:1px solid var(--edge);border-radius:calc(var(--radius) * .75)}.box:focus-within{outline:2px solid var(--accent);outline-offset:-1px}.box:has([aria-invalid=true]){border-color:var(--danger);outline-color:var(--danger)}.box:has([readonly],:disabled){border-color:var(--rule);background:var(--wash)}.box :is(input,select){flex:1;width:0;height:100%;padding:0 8px;border:0;outline:0;background:none;font-size:16px;font-variant-numeric:tabular-nums}.box option{background:var(--paper)}.box .unit{max-width:60%;padding-right:8px;overflow:hidden;font-size:13px;white-space:nowrap}.fields.oxides{grid-template-columns:repeat(3,minmax(0,1fr))}.oxides .field{grid-template-columns:minmax(0,1fr)}.oxides .caption{display:flex;gap:4px;align-items:baseline;justify-content:space-between;white-space:nowrap}.oxides .caption small{overflow:hidden;font-size:11px}.oxides .field:has(.refusal){grid-column:1 / -1}::placeholder{color:var(--muted);font-size:14px;font-style:italic}.total b,.field small span{white-space:nowrap}.total{display:flex;gap:12px;justify-content:space-between;font-variant-numeric:tabular-nums}.picks{min-height:32px;margin:4px 0 2px;font-size:13px}details{border-top:1px solid var(--rule)}details[open]{padding-bottom:10px}form details+.field{margin-top:-10px}form>.field{padding-top:10px;border-top:1px solid var(--rule)}.note{color:var(--muted);font-size:13px}.note.refusal{color:var(--danger)}.note.caution{color:var(--caution)}.note:is(.refusal,.caution){padding-left:8px;border-left:3px solid}svg.range{display:block;width:100%;margin-top:2px;overflow:visible}svg.range text{fill:var(--muted);font-size:11px;text-anchor:middle}svg.range line{stroke:var(--edge)}svg.range .band{fill:color-mix(in srgb,var(--accent) 32%,var(--paper));stroke:var(--accent)}svg.range .centre{stroke:var(--accent);stroke-width:3}svg.range.illustrative .band{stroke-dasharray:4 3}svg.range .limit{fill:var(--ink);font-weight:600}svg.range line.limit{stroke:var(--ink);stroke-width:2}:host{display:block;min-width:0;max-width:100%}:host([hidden]){display:none}.frame{container-type:inline-size;contain-intrinsic-inline-size:400px}[part]{position:static!important;z-index:auto!important}.gauge{all:initial;position:relative;isolation:isolate;display:grid;grid-template-columns:minmax(0,1fr);border:1px solid var(--rule);border-radius:var(--radius);background:var(--paper);color:var(--ink);color-scheme:light dark;direction:ltr;font:15px/1.4 var(--stonegauge-font, var(--sans));overflow-wrap:break-word}.gauge.light{color-scheme:light}.gauge.dark{color-scheme:dark}.gauge>*{padding:12px 14px}.result{z-index:1;min-height:150px;padding-bottom:4px;border-bottom:1px solid var(--rule);border-radius:var(--radius) var(--radius) 0 0;background:var(--wash)}@media(min-height:420px){.result{position:sticky;top:0}:is(input,select,button,summary){scroll-margin-top:200px}}.heading{display:grid;grid-template-columns:minmax(0,1fr) auto;gap:8px;align-items:baseline}.heading .grade{grid-column:2;z-index:1}h2,h3{min-width:0;font-size:15px;font-weight:600}.headline{font-size:32px;font-variant-numeric:tabular-nums;font-weight:650;letter-spacing:-.02em;line-height:1.2}.detail,.unit{color:var(--muted)}.detail{font-size:14px}.no-answer .headline{color:var(--muted);font-size:22px;line-height:38px}svg{display:block;width:100%;overflow:visible}.explanation{display:grid;grid-template-columns:minmax(0,1fr);gap:14px;align-content:start;padding-bottom:0;border-top:1px solid var(--rule)}.notes{display:grid;gap:6px}.meaning{font-size:13px}.switch{display:flex;gap:4px;font-size:13px;white-space:nowrap}.switch button{min-height:30px;padding:0 8px}.shap table{margin-top:6px;font-size:14px;table-layout:fixed}.shap th:first-child{width:46%}.shap :is(th,td):last-child{width:62px}.shap th small{white-space:nowrap}.shap tbody td{padding-block:0}.shap .sum{color:var(--muted)}.shap tr.sum:last-child{border-top:1px solid var(--rule);color:inherit;font-weight:600}.shap line{stroke:var(--edge)}.raises{fill:var(--raises)}.lowers{fill:var(--lowers)}details table,details dl,details p{font-size:14px}details tbody tr{border-top:1px solid var(--rule);vertical-align:baseline}details th small{display:block}details :is(table,p)+:is(table,p){margin-top:10px}.wrap{white-space:normal}dt{margin-top:8px;font-weight:600}@container (min-width: 720px){.gauge:not(.compact,.failed){grid-template:auto 1fr / minmax(0,5fr) minmax(0,6fr);>*{padding-inline:22px}form{grid-area:1 / 1 / 3;padding-block:18px;border-right:1px solid var(--rule)}.result{position:static;min-height:180px;padding-block:18px 8px;border-top-left-radius:0}.explanation{border-top:0}:not(.no-answer)>.headline{font-size:44px}}}.compact .explanation{padding-bottom:12px}@media(forced-colors:active){svg{forced-color-adjust:none}}.paper{width:180mm;margin:0 auto}.sheet{gap:14px;border:0;font-size:12.5px;overflow-wrap:anywhere;print-color-adjust:exact;-webkit-print-color-adjust:exact}.sheet>*{padding:0}header,footer{display:flex;gap:24px;align-items:end;justify-content:space-between}h1{font-size:22px;line-height:1.2}.blank{display:block;width:280px;height:26px;border-bottom:1px solid var(--edge)}b{font-weight:600}.sheet .result{position:static;min-height:0;padding:12px 16px 8px;border:1px solid var(--edge);border-radius:var(--radius);background:none}.sheet h3{margin-bottom:2px;font-size:13.5px}.sheet :is(.muted,small,thead th){font-size:11px}.reading{display:grid;gap:3px}.pair{display:grid;grid-template-columns:minmax(0,4fr) minmax(0,5fr);gap:28px}.sheet table{font-size:12px}.sheet :is(th,td){padding-block:2px}.inputs tbody tr{border-top:1px solid var(--rule)}.sheet .shap th:first-child{width:60%}.sheet .shap :is(th,td):last-child{width:50px}.sheet .shap td{padding-block:0}ul{padding-left:16px}.sheet dl{display:grid;grid-template-columns:auto minmax(0,1fr);gap:3px 14px;padding-top:10px;border-top:1px solid var(--rule);font-size:11px}dt{margin:0;white-space:nowrap}.sheet footer{padding-top:6px;border-top:1px solid var(--rule)}
`;function Qe(n,e){return n==null||e==null?NaN:n<e?-1:n>e?1:n>=e?0:NaN}function wi(n,e){return n==null||e==null?NaN:e<n?-1:e>n?1:e>=n?0:NaN}function _n(n){let e,t,i;n.length!==2?(e=Qe,t=(l,a)=>Qe(n(l),a),i=(l,a)=>n(l)-a):(e=n===Qe||n===wi?n:$i,t=n,i=n);function r(l,a,d=0,p=l.length){if(d<p){if(e(a,a)!==0)return p;do{let c=d+p>>>1;t(l[c],a)<0?d=c+1:p=c}while(d<p)}return d}function s(l,a,d=0,p=l.length){if(d<p){if(e(a,a)!==0)return p;do{let c=d+p>>>1;t(l[c],a)<=0?d=c+1:p=c}while(d<p)}return d}function o(l,a,d=0,p=l.length){let c=r(l,a,d,p-1);return c>d&&i(l[c-1],a)>-i(l[c],a)?c-1:c}return{left:r,center:o,right:s}}function $i(){return 0}function yi(n){return n===null?NaN:+n}var Tn=_n(Qe),Hs=Tn.right,Bs=Tn.left,zs=_n(yi).center;var Fs=Rn(Mn),Ws=Rn(xi);function Rn(n){return function(e,t,i=t){if(!((t=+t)>=0))throw new RangeError("invalid rx");if(!((i=+i)>=0))throw new RangeError("invalid ry");let{data:r,width:s,height:o}=e;if(!((s=Math.floor(s))>=0))throw new RangeError("invalid width");if(!((o=Math.floor(o!==void 0?o:r.length/s))>=0))throw new RangeError("invalid height");if(!s||!o||!t&&!i)return e;let l=t&&n(t),a=i&&n(i),d=r.slice();return l&&a?(oe(l,d,r,s,o),oe(l,r,d,s,o),oe(l,d,r,s,o),ae(a,r,d,s,o),ae(a,d,r,s,o),ae(a,r,d,s,o)):l?(oe(l,r,d,s,o),oe(l,d,r,s,o),oe(l,r,d,s,o)):a&&(ae(a,r,d,s,o),ae(a,d,r,s,o),ae(a,r,d,s,o)),e}}function oe(n,e,t,i,r){for(let s=0,o=i*r;s<o;)n(e,t,s,s+=i,1)}function ae(n,e,t,i,r){for(let s=0,o=i*r;s<i;++s)n(e,t,s,s+o,i)}function xi(n){let e=Mn(n);return(t,i,r,s,o)=>{r<<=2,s<<=2,o<<=2,e(t,i,r+0,s+0,o),e(t,i,r+1,s+1,o),e(t,i,r+2,s+2,o),e(t,i,r+3,s+3,o)}}function Mn(n){let e=Math.floor(n);if(e===n)return Si(n);let t=n-e,i=2*n+1;return(r,s,o,l,a)=>{if(!((l-=a)>=o))return;let d=e*s[o],p=a*e,c=p+a;for(let f=o,m=o+p;f<m;f+=a)d+=s[Math.min(l,f)];for(let f=o,m=l;f<=m;f+=a)d+=s[Math.min(l,f+p)],r[f]=(d+t*(s[Math.max(o,f-c)]+s[Math.min(l,f+c)]))/i,d-=s[Math.max(o,f-p)]}}function Si(n){let e=2*n+1;return(t,i,r,s,o)=>{if(!((s-=o)>=r))return;let l=n*i[r],a=o*n;for(let d=r,p=r+a;d<p;d+=o)l+=i[Math.min(s,d)];for(let d=r,p=s;d<=p;d+=o)l+=i[Math.min(s,d+a)],t[d]=l/e,l-=i[Math.max(r,d-a)]}}var Ai=Array.prototype,qs=Ai.slice;var Ei=Math.sqrt(50),ki=Math.sqrt(10),_i=Math.sqrt(2);function kt(n,e,t){let i=(e-n)/Math.max(0,t),r=Math.floor(Math.log10(i)),s=i/Math.pow(10,r),o=s>=Ei?10:s>=ki?5:s>=_i?2:1,l,a,d;return r<0?(d=Math.pow(10,-r)/o,l=Math.round(n*d),a=Math.round(e*d),l/d<n&&++l,a/d>e&&--a,d=-d):(d=Math.pow(10,r)*o,l=Math.round(n/d),a=Math.round(e/d),l*d<n&&++l,a*d>e&&--a),a<l&&.5<=t&&t<2?kt(n,e,t*2):[l,a,d]}function _t(n,e,t){if(e=+e,n=+n,t=+t,!(t>0))return[];if(n===e)return[n];let i=e<n,[r,s,o]=i?kt(e,n,t):kt(n,e,t);if(!(s>=r))return[];let l=s-r+1,a=new Array(l);if(i)if(o<0)for(let d=0;d<l;++d)a[d]=(s-d)/-o;else for(let d=0;d<l;++d)a[d]=(s-d)*o;else if(o<0)for(let d=0;d<l;++d)a[d]=(r+d)/-o;else for(let d=0;d<l;++d)a[d]=(r+d)*o;return a}var Gs=Ti(Math.random);function Ti(n){return function(t,i=0,r=t.length){let s=r-(i=+i);for(;s;){let o=n()*s--|0,l=t[s+i];t[s+i]=t[o+i],t[o+i]=l}return t}}var et=n=>n.code==="missing-input";function Ri({description:n,compact:e},t){if(t.input==="limit")return!e;let i=n.inputs.find(({name:s})=>s===t.input),r=!n.oxides||t.severity==="refusal";return i!==void 0&&r&&!et(t)}function Cn(n){let e=n.answer.notes.filter(({severity:s})=>s==="refusal"),t=s=>n.description.inputs.filter(({name:o})=>s.some(({input:l})=>l===o)).map(({label:o})=>o).join(", "),i=e.filter(s=>Ri(n,s));return i.length>0?`See the message at ${t(i)}.`:e.find(s=>!et(s)||s.input===void 0)?.message??`Still needed: ${t(e)}.`}function On(n){let{description:e,answer:t}=n,{shown:i,limit:r}=t,s=t.notes.every(a=>a.severity!=="refusal"||et(a)),o=t.notes.some(({severity:a})=>a==="caution"),l=[i?.detail,r&&(r.verdict?`${r.verdict} the limit`:"limit not assessed"),o&&"see the caution"];return u`<section class="result" aria-label="Result">
    <div class="heading">
      <h2 part="title">${e.target.label}</h2>
      <span class="grade ${t.evidence}"
        ><span class="unseen">Evidence grade: </span>${t.evidence}</span
      >
    </div>
    <div role="status" class=${i?"answer":"no-answer"}>
      ${i?u`<span class="headline" part="headline">${i.headline}</span>
              <span class="unit">${t.unit}</span>
              <p class="detail">${l.filter(Boolean).join(" \xB7 ")}</p>`:u`<span class="headline">${s?"Enter test results":"No answer"}</span>
              <p class="detail">${Cn(n)}</p>`}
    </div>
    ${Tt(n)}
  </section>`}function Mi(n,e){let[t,i]=[Math.floor(Math.log10(n)),Math.ceil(Math.log10(e))],r=Array.from({length:i-t+1},(a,d)=>t+d),s=r.length>4?[1]:[1,2,5],l=r.flatMap(a=>s.map(d=>+`${d.toString()}e${a.toString()}`)).filter(a=>a>=n&&a<=e);return l.length>=3?l.filter((a,d)=>d%Math.ceil(l.length/8)===0):_t(n,e,5)}function Tt({description:n,answer:e},t=[]){let{estimate:i,low:r,high:s,shown:o}=e;if(i===void 0||r===void 0||s===void 0||!o)return h;let l=e.limit?.value,a=[n.usual.min,n.usual.max,r,s,l??r,...t],d=n.scale==="log"&&a.every(w=>w>0),[p,c]=d?[Math.log,Math.exp]:[Number,Number],[f,m]=[p(Math.min(...a)),p(Math.max(...a))],g=(m-f)*.1||1,[v,y]=[!d&&f>=0?Math.max(0,f-g):f-g,m+g],x=w=>.02+.96*(p(w)-v)/(y-v),S=w=>I(x(w)),b=d?Mi(c(v),c(y)):_t(v,y,6),A=`Range from ${o.low} to ${o.high}${l===void 0?"":`, limit ${l.toString()}`}`;return u`<svg class="range ${e.evidence}" part="range" height="54" role="img" aria-label=${A}>
    <line x1="0" x2="100%" y1="35" y2="35" />
    ${b.map(w=>Oe`<line x1=${S(w)} x2=${S(w)} y1="35" y2="39" /><text x=${S(w)} y="50">${w}</text>`)}
    <rect class="band" x=${S(r)} width=${I(x(s)-x(r))} y="17" height="13" rx="3" />
    ${e.evidence==="illustrative"?h:Oe`<line class="centre" x1=${S(i)} x2=${S(i)} y1="15" y2="32" />`}
    ${l===void 0?h:Oe`<line class="limit" x1=${S(l)} x2=${S(l)} y1="13" y2="35" /><text class="limit" x=${S(l)} y="10">limit ${l}</text>`}
  </svg>`}function Pn(n,e){let{description:t,answer:i,byOxide:r}=n,{baseline:s,shown:o,contributionError:l}=i;if(s===void 0||!o)return h;let a=[...i.contributions].sort((b,A)=>Math.abs(A.contribution)-Math.abs(b.contribution)),d=a.map(({contribution:b})=>b),[p,c]=[Math.min(0,...d),Math.max(0,...d)],f=Math.max(c-p,(t.usual.max-t.usual.min)/8)||1,m=.5-(c+p)/2/f,g=$n(o.estimate),v=Math.max(1,g),y=({name:b,value:A,unit:w})=>t.oxides?r?`${Number(A.toPrecision(3)).toString()} %`:te(A,2):w?n.inShownUnit(b,A):Number(A.toPrecision(5)).toString(),x=b=>u`<tr>
      <th scope="row">${r?Ye(b.label):b.label} <small>${y(b)}</small></th>
      <td>
        <svg height="28" aria-hidden="true">
          <rect
            class="bar ${b.contribution>0?"raises":"lowers"}"
            x=${I(m+Math.min(0,b.contribution)/f)}
            width=${I(Math.abs(b.contribution)/f)}
            y="6"
            height="16"
            rx="2"
          />
          <line x1=${I(m)} x2=${I(m)} y1="0" y2="28" />
        </svg>
      </td>
      <td class="number">${wn(b.contribution,v)}</td>
    </tr>`,S=(b,A)=>u`<button
      type="button"
      part="button"
      aria-pressed=${r===A?"true":"false"}
      @click=${()=>e?.setByOxide(A)}
    >
      ${b}
    </button>`;return u`<section class="shap" part="chart" aria-labelledby="shap-title">
    <div class="heading">
      <h3 id="shap-title">What moves the answer</h3>
      ${t.oxides&&e?u`<div class="switch">${S("Balances",!1)}${S("Oxides",!0)}</div>`:h}
    </div>
    <p class="muted">
      SHAP values${i.unit&&` in ${i.unit}`}, compared with ${t.background}.
      ${t.target.better?`${t.target.better==="lower"?"Lower":"Higher"} is better.`:h}
      ${l===void 0?h:`Sampled, to about \xB1${l.toPrecision(1)}.`}
    </p>
    <table aria-labelledby="shap-title">
      <tbody>
        <tr class="sum">
          <th scope="row">Their mean</th>
          <td></td>
          <td class="number">${te(s,g)}</td>
        </tr>
        ${a.map(x)}
        <tr class="sum">
          <th scope="row">${i.evidence==="illustrative"?"Centre of the range":"This sample"}</th>
          <td></td>
          <td class="number">${o.estimate}</td>
        </tr>
      </tbody>
    </table>
  </section>`}var Rt="stonegauge-samples",le=1,Ct=1e7,Nn=5e3,Ln=80;function tt({model:n},{values:e,limit:t,units:i},r="none"){return n.predict(e,{limit:t,units:yn(n.description,i),explain:r})}var Un=n=>typeof n=="string",Mt=n=>typeof n=="object"&&n!==null&&!Array.isArray(n);function Ot(n){try{let e=JSON.parse(n);return Mt(e)?e:{}}catch{return{}}}function Pt(n){if(!Mt(n))return;let{id:e,name:t,kept:i,model:r,modelTitle:s,modelVersion:o,values:l,limit:a,units:d}=n;return[e,t,i,r,s,o,a].every(Un)&&!Number.isNaN(Date.parse(i))&&(d==="metric"||d==="us")&&Mt(l)&&Object.values(l).every(Un)?{id:e,name:t,kept:i,model:r,modelTitle:s,modelVersion:o,values:l,limit:a,units:d}:void 0}function In(n){return`${JSON.stringify({format:Rt,version:le,samples:n},null,2)}
`}function jn(n){let{format:e,version:t,samples:i}=Ot(n);if(e===Rt&&typeof t=="number"&&t>le)throw new Error("it was saved by a newer Stonegauge. Update this one");if(e!==Rt||t!==le||!Array.isArray(i))throw new Error("it is not a file of samples from \u201CExport\u201D, or it is cut short");if(i.length>Nn)throw new Error(`it holds more than the limit of ${Nn.toString()} samples`);return i.map((r,s)=>{let o=Pt(r);if(!o)throw new Error(`sample ${(s+1).toString()} in it is damaged`);return o})}var Ci=new Intl.DateTimeFormat("en-GB",{dateStyle:"long",timeStyle:"short"});function Vn(n,e,t){let i=Oi(n,e),{description:r,answer:s}=i,{card:o}=r,l=r.limits.picks.find(({value:d})=>d===s.limit?.value),a=Object.entries({Model:`${r.title} (${r.id}), version ${r.version}`,Source:o.source,Error:o.error,"Not for":o.notFor});return u`<article class="sheet gauge light">
    <header>
      <div>
        <p class="muted">Sample</p>
        <h1>${e.sample.trim()||u`<span class="blank"></span>`}</h1>
      </div>
      <p class="number"><b>Stonegauge screening record</b><br />${Ci.format(t)}</p>
    </header>
    ${On(i)}
    <section class="reading">
      ${s.limit?u`<p><b>${s.limit.message}</b></p>`:h}
      ${l?u`<p>${l.value} is the limit in ${l.source}. ${l.status}</p>`:h}
      ${s.resembles?u`<p>Resembles: ${s.resembles.join("; ")}.</p>`:h}
      <p>Evidence grade: ${s.evidence}. ${r.evidenceMeaning}</p>
    </section>
    <div class="pair">${Pi(i,e)}${Pn(i)}</div>
    <section>
      <h3>Assumptions and notes</h3>
      <ul>
        ${s.notes.map(({severity:d,message:p})=>u`<li>${d==="caution"?u`<b>Caution:</b> `:h}${p}</li>`)}
        ${s.notes.length===0?u`<li>None: every value was used as entered.</li>`:h}
      </ul>
    </section>
    <dl>
      ${a.map(([d,p])=>p?u`<dt>${d}</dt>
              <dd>${p}</dd>`:h)}
    </dl>
    <footer class="muted">
      <span>An estimate, not a test report. The laboratory test decides.</span>
      <span>Stonegauge ${Et}</span>
    </footer>
  </article>`}function Oi(n,e){let{description:t}=n.model,i=r=>t.inputs.find(s=>s.name===r)?.unit??"";return{description:t,answer:tt(n,e,"features"),typed:e.values,limit:e.limit,units:e.units,locked:new Set,compact:!1,example:void 0,byOxide:!1,pasteReport:"",inShownUnit:(r,s)=>`${Number(s.toPrecision(5)).toString()} ${i(r)}`}}function Pi({description:n,answer:e},t){let i=r=>{let s=ie(e,r);return u`<tr>
      <th scope="row">${ne(n,r)}</th>
      <td class="number">${re(n,t,r)}</td>
      <td class="number">${s===void 0?"\u2013":u`${s} ${r.unit}`}</td>
    </tr>`};return u`<section class="inputs">
    <h3>Inputs</h3>
    <table>
      <thead>
        <tr>
          <th scope="col">Test</th>
          <th scope="col" class="number">Entered</th>
          <th scope="col" class="number">Read as</th>
        </tr>
      </thead>
      <tbody>
        ${j(n,[t]).map(i)}
      </tbody>
    </table>
    ${e.total===void 0?h:u`<p class="muted">Total before closure: ${te(e.total,2)} wt %</p>`}
  </section>`}var Ni=926,Ui=.95,Li=.4,nt=class extends R{static styles=Ae(kn);static properties={app:{attribute:!1},printed:{state:!0}};#e=matchMedia("print");connectedCallback(){super.connectedCallback(),addEventListener("beforeprint",this.#t),this.#e.addEventListener("change",this.#t)}disconnectedCallback(){super.disconnectedCallback(),removeEventListener("beforeprint",this.#t),this.#e.removeEventListener("change",this.#t)}willUpdate(e){!e.has("printed")&&!this.#e.matches&&(this.printed=void 0)}render(){let e=this.app.shelf.find(this.app.route.model);return!this.printed||!e?h:u`<div class="paper">${Vn(e,this.app.route,this.printed)}</div>`}#t=()=>{this.printed=new Date,this.performUpdate(),this.#n()};#n(){let e=this.renderRoot.querySelector(".sheet"),t=e?.parentElement;if(!(!e||!t)){this.style.display="block";for(let i=1;i>=Li&&(e.style.zoom=i.toString(),!(t.offsetHeight<=Ni));i*=Ui);this.style.display=""}}};var ve="stonegauge.sample.",Nt=class extends EventTarget{unstored=new Map;constructor(){super(),addEventListener("storage",({key:e})=>(e??ve).startsWith(ve)&&this.#e())}read(){let e=$.keys(ve).map(i=>{let r=Ot($.get(i)??"");return r.version===le?Pt(r):void 0}),t=[...e.filter(i=>i!==void 0),...this.unstored.values()];return t.sort((i,r)=>Date.parse(r.kept)-Date.parse(i.kept)||i.name.localeCompare(r.name)),{samples:t,unreadable:e.filter(i=>!i).length}}add(e){let t=0;for(let i of e){let r=ve+i.id;if(this.unstored.has(i.id)||$.get(r)!==void 0)continue;$.set(r,JSON.stringify({version:le,...i}))||this.unstored.set(i.id,i),t++}return this.#e(),t}remove({id:e}){this.unstored.delete(e)||$.remove(ve+e),this.#e()}#e(){this.dispatchEvent(new Event("change"))}},T=new Nt;function Dn(){return Array.from(crypto.getRandomValues(new Uint32Array(3)),n=>n.toString(36)).join("-")}function it(){return!$.refuses&&T.unstored.size===0?h:u`<p class="message caution">
    This browser's storage is full or switched off, so nothing is kept from this visit. The calculator works
    as usual. Export your samples before you close the page.
  </p>`}var Hn=({name:n,model:e,values:t,limit:i,units:r})=>JSON.stringify([n,e,t,i,r]),rt=class extends _{#e;render(){let e=t=>this.app.keep({sample:t.target.value});return u`<form class="actions" @submit=${this.#t}>
        <input
          aria-label="Sample name"
          placeholder="Sample name"
          autocomplete="off"
          maxlength=${Ln}
          .value=${L(this.app.route.sample)}
          @input=${e}
        />
        <button class="primary">Keep sample</button>
      </form>
      <p aria-live="polite">${this.#e?.link===this.app.href({})?this.#e.content:h}</p>
      ${it()}`}#t=e=>{e.preventDefault(),this.#e={link:this.app.href({}),content:this.#n()},this.requestUpdate()};#n(){let{model:e,limit:t,units:i,...r}=this.app.route,s=this.app.shelf.find(e)?.model.description,o=Object.fromEntries(Object.entries(r.values).filter(([,c])=>c.trim()!=="")),l=r.sample.trim();if(!s||Object.keys(o).length===0)return"Enter some test results first.";if(!l)return this.querySelector("input")?.focus(),"Give the sample a name first.";let a={id:Dn(),name:l,kept:new Date().toISOString(),model:e,modelTitle:s.title,modelVersion:s.version,values:o,limit:t,units:i},d=T.read().samples.find(c=>Hn(c)===Hn(a));d||T.add([a]);let p=T.unstored.has((d??a).id)?"held until this page closes":"kept on this device";return u`“${l}” is ${p}. <a href=${this.app.href({view:"samples"})}>Compare or export</a>`}};var Bn=(n,e,t)=>{let i=new Map;for(let r=e;r<=t;r++)i.set(n[r],r);return i},st=Z(class extends N{constructor(n){if(super(n),n.type!==P.CHILD)throw Error("repeat() can only be used in text expressions")}dt(n,e,t){let i;t===void 0?t=e:e!==void 0&&(i=e);let r=[],s=[],o=0;for(let l of n)r[o]=i?i(l,o):o,s[o]=t(l,o),o++;return{values:s,keys:r}}render(n,e,t){return this.dt(n,e,t).values}update(n,[e,t,i]){let r=vn(n),{values:s,keys:o}=this.dt(e,t,i);if(!Array.isArray(r))return this.ut=o,s;let l=this.ut??=[],a=[],d,p,c=0,f=r.length-1,m=0,g=s.length-1;for(;c<=f&&m<=g;)if(r[c]===null)c++;else if(r[f]===null)f--;else if(l[c]===o[m])a[m]=U(r[c],s[m]),c++,m++;else if(l[f]===o[g])a[g]=U(r[f],s[g]),f--,g--;else if(l[c]===o[g])a[g]=U(r[c],s[g]),Q(n,a[g+1],r[c]),c++,g--;else if(l[f]===o[m])a[m]=U(r[f],s[m]),Q(n,r[c],r[f]),f--,m++;else if(d===void 0&&(d=Bn(o,m,g),p=Bn(l,c,f)),d.has(l[c]))if(d.has(l[f])){let v=p.get(o[m]),y=v!==void 0?r[v]:null;if(y===null){let x=Q(n,r[c]);U(x,s[m]),a[m]=x}else a[m]=U(y,s[m]),Q(n,r[c],y),r[v]=null;m++}else ze(r[f]),f--;else ze(r[c]),c++;for(;m<=g;){let v=Q(n,a[g+1]);U(v,s[m]),a[m++]=v}for(;c<=f;){let v=r[c++];v!==null&&ze(v)}return this.ut=o,ee(n,a),E}});var Ut=({evidence:n})=>u`<span class="grade ${n}"><span class="unseen">Evidence grade: </span>${n}</span>`;function zn(n,e){let t=e.flatMap(({answer:a})=>[a.low,a.high,a.limit?.value]).filter(a=>a!==void 0),i=({sample:a,answer:d})=>d.shown?u`<div><span>${a.name}</span>${Tt({description:n,answer:d},t)}</div>`:h,r=(a,d)=>u`<tr>
      <th scope="row">${a}</th>
      ${e.map(p=>u`<td>${d(p)||"\u2013"}</td>`)}
    </tr>`,s=a=>r(se(ne(n,a),a.unit),({sample:d,answer:p})=>ie(p,a)?.toString()??re(n,d,a)),o=({answer:a})=>a.notes.filter(({severity:d})=>d!=="info").map(({message:d})=>d).join(" "),l=({answer:{limit:a}})=>a&&u`${a.value}<small>${a.verdict&&`range ${a.verdict} it`}</small>`;return u`<div class="comparison">
    <h3>Side by side</h3>
    <div class="ranges">${e.map(i)}</div>
    <div class="columns" role="region" aria-label="${n.title}, side by side" tabindex="0">
      <table>
        <thead>
          <tr>
            <td></td>
            ${e.map(({sample:a})=>u`<th scope="col">${a.name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${r(se("Result",n.target.unit),({answer:{shown:a}})=>a?u`<b>${a.headline}</b><small>${a.detail}</small>`:"No answer")}
          ${r("Evidence",({answer:a})=>Ut(a))}
          ${e.some(l)?r("Limit",l):h}
          ${j(n,e.map(({sample:a})=>a)).map(s)}
          ${e.some(o)?r("Cautions",a=>o(a)&&u`<small>${o(a)}</small>`):h}
        </tbody>
      </table>
    </div>
  </div>`}var Fn={},Lt={},It=34,be=10,jt=13;function qn(n){return new Function("d","return {"+n.map(function(e,t){return JSON.stringify(e)+": d["+t+'] || ""'}).join(",")+"}")}function Ii(n,e){var t=qn(n);return function(i,r){return e(t(i),r,n)}}function Wn(n){var e=Object.create(null),t=[];return n.forEach(function(i){for(var r in i)r in e||t.push(e[r]=r)}),t}function k(n,e){var t=n+"",i=t.length;return i<e?new Array(e-i+1).join(0)+t:t}function ji(n){return n<0?"-"+k(-n,6):n>9999?"+"+k(n,6):k(n,4)}function Vi(n){var e=n.getUTCHours(),t=n.getUTCMinutes(),i=n.getUTCSeconds(),r=n.getUTCMilliseconds();return isNaN(n)?"Invalid Date":ji(n.getUTCFullYear())+"-"+k(n.getUTCMonth()+1,2)+"-"+k(n.getUTCDate(),2)+(r?"T"+k(e,2)+":"+k(t,2)+":"+k(i,2)+"."+k(r,3)+"Z":i?"T"+k(e,2)+":"+k(t,2)+":"+k(i,2)+"Z":t||e?"T"+k(e,2)+":"+k(t,2)+"Z":"")}function Gn(n){var e=new RegExp('["'+n+`
\r]`),t=n.charCodeAt(0);function i(c,f){var m,g,v=r(c,function(y,x){if(m)return m(y,x-1);g=y,m=f?Ii(y,f):qn(y)});return v.columns=g||[],v}function r(c,f){var m=[],g=c.length,v=0,y=0,x,S=g<=0,b=!1;c.charCodeAt(g-1)===be&&--g,c.charCodeAt(g-1)===jt&&--g;function A(){if(S)return Lt;if(b)return b=!1,Fn;var we,$e=v,de;if(c.charCodeAt($e)===It){for(;v++<g&&c.charCodeAt(v)!==It||c.charCodeAt(++v)===It;);return(we=v)>=g?S=!0:(de=c.charCodeAt(v++))===be?b=!0:de===jt&&(b=!0,c.charCodeAt(v)===be&&++v),c.slice($e+1,we-1).replace(/""/g,'"')}for(;v<g;){if((de=c.charCodeAt(we=v++))===be)b=!0;else if(de===jt)b=!0,c.charCodeAt(v)===be&&++v;else if(de!==t)continue;return c.slice($e,we)}return S=!0,c.slice($e,g)}for(;(x=A())!==Lt;){for(var w=[];x!==Fn&&x!==Lt;)w.push(x),x=A();f&&(w=f(w,y++))==null||m.push(w)}return m}function s(c,f){return c.map(function(m){return f.map(function(g){return p(m[g])}).join(n)})}function o(c,f){return f==null&&(f=Wn(c)),[f.map(p).join(n)].concat(s(c,f)).join(`
`)}function l(c,f){return f==null&&(f=Wn(c)),s(c,f).join(`
`)}function a(c){return c.map(d).join(`
`)}function d(c){return c.map(p).join(n)}function p(c){return c==null?"":c instanceof Date?Vi(c):e.test(c+="")?'"'+c.replace(/"/g,'""')+'"':c}return{parse:i,parseRows:r,format:o,formatBody:l,formatRows:a,formatRow:d,formatValue:p}}var K=Gn(","),Ho=K.parse,Bo=K.parseRows,zo=K.format,Fo=K.formatBody,Kn=K.formatRows,Wo=K.formatRow,qo=K.formatValue,Y=Gn("	"),Go=Y.parse,Ko=Y.parseRows,Yo=Y.format,Jo=Y.formatBody,Xo=Y.formatRows,Zo=Y.formatRow,Qo=Y.formatValue;var ea=new Date("2019-01-01T00:00").getHours()||new Date("2019-07-01T00:00").getHours();function Di(n){return typeof n!="string"?n?.toString()??"":n.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@])/g,"$1'")}function Yn(n,e){let t=j(n,e.map(({sample:o})=>o)),i=o=>se(o,n.target.unit),r=["sample","kept",...t.map(({name:o,unit:l})=>se(o,l)),"evidence","result",i("low"),i("high"),i("limit"),"notes","model"],s=({sample:o,answer:l})=>{let{shown:a,limit:d}=l,p=c=>c&&Number(c.replace("\u2212","-"));return[o.name,o.kept,...t.map(c=>ie(l,c)??re(n,o,c)),l.evidence,a?`${a.headline} ${l.unit}, ${a.detail}`:"No answer",p(a?.low),p(a?.high),d?.value,[...d?[d]:[],...l.notes].map(({message:c})=>c).join(" "),`${l.model} ${l.modelVersion}`]};return`\uFEFF${Kn([r,...e.map(s)].map(o=>o.map(Di)))}
`}var Hi=3,Bi=new Intl.DateTimeFormat("en-GB",{dateStyle:"medium",timeStyle:"short"}),Vt=n=>`${n.toString()} sample${n===1?"":"s"}`,ot=class extends _{#e=h;#t=new Map;constructor(){super(),T.addEventListener("change",()=>this.requestUpdate())}render(){let{samples:e,unreadable:t}=T.read(),i=[...new Set(e.map(({model:l})=>l))].sort(),r=()=>this.querySelector("input[type=file]"),s=()=>q(`stonegauge-samples-${new Date().toLocaleDateString("sv")}.json`,In(e),"application/json"),o=u`None yet. In the <a href=${this.app.href({view:"calculator"})}>calculator</a>,
      name a sample and choose “Keep sample”.`;return u`<section class="panel">
        <div class="lead">
          <div>
            <h2>Samples</h2>
            <p class="muted">
              ${e.length>0?`${Vt(e.length)} in this browser. A browser may clear its storage, so export what matters.`:o}
            </p>
          </div>
          <div class="actions">
            <button ?disabled=${e.length===0} @click=${s}>Export</button>
            <button @click=${()=>r()?.click()}>Import</button>
            <input type="file" accept=".json,application/json" hidden @change=${this.#o} />
          </div>
        </div>
        ${it()}
        ${t>0?u`<p class="message caution">
                Not shown, and left untouched: ${Vt(t)} that a newer Stonegauge kept, or that
                this one cannot read.
              </p>`:h}
        <div class="outcome" role="status">${this.#e}</div>
      </section>
      ${st(i,String,l=>this.#n(l,e.filter(({model:a})=>a===l)))}`}#n(e,t){let i=this.app.shelf.find(e);if(!i)return u`<section class="panel">
        <h2>${t[0]?.modelTitle}</h2>
        <p class="muted">This model is not on this device. Open its file to get the answers.</p>
        <ul class="kept">
          ${st(t,({id:p})=>p,p=>this.#i(p,u`<b>${p.name}</b>`))}
        </ul>
      </section>`;let{description:r}=i.model,s=t.map(p=>({sample:p,answer:tt(i,p)})),o=this.#t.get(e)??new Set(t.slice(0,Hi).map(({id:p})=>p)),l=({id:p,name:c})=>{let f=()=>{o.delete(p)||o.add(p),this.#t.set(e,o),this.requestUpdate()};return u`<label
        ><input type="checkbox" .checked=${L(o.has(p))} @change=${f} /><span class="unseen"
          >Compare </span
        ><b>${c}</b></label
      >`},a=s.filter(({sample:p})=>o.has(p.id)),d=()=>q(`${X(r.title)}-samples.csv`,Yn(r,s),"text/csv");return u`<section class="panel">
      <div class="lead">
        <h2>${r.title}</h2>
        <div class="actions"><button @click=${d}>Save as CSV</button></div>
      </div>
      <ul class="kept">
        ${st(s,({sample:p})=>p.id,({sample:p,answer:c})=>this.#i(p,l(p),c))}
      </ul>
      ${a.length>1?zn(r,a):u`<p class="muted">${s.length>1?"Tick two or more":"Keep another"} to compare them side by side.</p>`}
    </section>`}#i(e,t,i){let{name:r,model:s,values:o,limit:l,units:a}=e,d=this.app.href({view:"calculator",model:s,values:o,limit:l,units:a,sample:r}),p=i&&i.modelVersion!==e.modelVersion,c=i?.notes.some(({severity:g})=>g==="caution"),f=[i?.shown?.detail,c&&"has a caution",p&&"the model has changed since it was kept"],m=i?u`<b>${i.shown?.headline??"No answer"}</b>
          <span class="muted">${i.shown&&i.unit}</span> ${Ut(i)}<small
            >${f.filter(Boolean).join(" \xB7 ")}</small
          >`:u`<small
          >${Object.entries(o).map(g=>g.join(" ")).join(", ")}</small
        >`;return u`<li>
      <div class="name">${t}<small>${Bi.format(Date.parse(e.kept))}</small></div>
      <div class="gist">${m}</div>
      <div class="actions">
        ${i?u`<a href=${d} aria-label="Open ${r}">Open</a>`:h}
        <button aria-label="Delete ${r}" @click=${()=>this.#s(e)}>Delete</button>
      </div>
    </li>`}async#s(e){let t=()=>{T.add([e]),this.#r(`\u201C${e.name}\u201D is back.`),this.querySelector("button")?.focus()};T.remove(e),this.#r(u`“${e.name}” is deleted. <button @click=${t}>Undo</button>`),await this.updateComplete,this.querySelector(".outcome button")?.focus()}#o=async e=>{let t=e.target,i=t.files?.[0];if(i){try{if(i.size>Ct)throw new Error(`it is larger than the limit of ${(Ct/1e6).toString()} MB`);let r=jn(await i.text()),s=T.add(r),o=r.length-s;this.#r(`Imported ${Vt(s)}.${o>0?` Already here, and unchanged: ${o.toString()}.`:""}`)}catch(r){this.#r(`Nothing was imported from ${i.name}: ${r.message}.`,"error")}t.value=""}};#r(e,t=""){this.#e=u`<p class="message ${t}">${e}</p>`,this.requestUpdate()}};customElements.define("sg-calculator-view",Ke);customElements.define("sg-embed-view",Xe);customElements.define("sg-samples-view",ot);customElements.define("sg-keep-form",rt);customElements.define("sg-record",nt);customElements.define("sg-footer",Ze);customElements.define("sg-app",Be);})();
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
lit-html/directive.js:
lit-html/directives/repeat.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/keyed.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
